// Site is a web site with its own accounts, whose members play each other on a Periscope server.
//
// Only this back end has the API key. It seats each member under a ref, and hands their browser the
// seat's token, with which the page plays directly. It learns results only from the feed.
// Start at challenge, which creates a game, and recordResults, which reads the feed.
package main

import (
	"cmp"
	"embed"
	"encoding/json"
	"flag"
	"io/fs"
	"log"
	"net/http"
	"net/url"
	"os"
	"time"
)

//go:embed page
var files embed.FS

// rivals maps each made-up account to the other.
var rivals = map[string]string{"ada": "bo", "bo": "ada"}

type site struct {
	periscope periscope
	db        *database
}

func main() {
	addr := flag.String("addr", "localhost:3000", "address to listen on")
	server := flag.String("periscope", "http://localhost:8080", "the Periscope server's address")
	path := flag.String("data", "site.json", "file for tokens and results")
	flag.Parse()
	db, err := openDatabase(*path)
	if err != nil {
		log.Fatal(err)
	}
	s := site{periscope{*server, os.Getenv("PERISCOPE_API_KEY")}, db}
	go func() {
		for range time.Tick(time.Second) {
			if err := s.recordResults(); err != nil {
				log.Print(err)
			}
		}
	}()
	log.Printf("open http://%s", *addr)
	log.Fatal(http.ListenAndServe(*addr, s.routes()))
}

func (s site) routes() http.Handler {
	page, _ := fs.Sub(files, "page") // The folder is embedded, so it exists.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET /api/home", signedIn(s.home))
	mux.Handle("POST /api/challenge", signedIn(s.challenge))
	return mux
}

// signedIn trusts ?as= to name the account. A real site checks its session cookie here.
func signedIn(handle func(account string, r *http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		account := r.URL.Query().Get("as")
		if rivals[account] == "" {
			http.Error(w, "sign in as ada or bo", http.StatusUnauthorized)
			return
		}
		reply, err := handle(account, r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // A failed write means that the browser has gone.
	}
}

// challenge starts a game against the account's rival. The page's Idempotency-Key makes it safe to retry.
func (s site) challenge(account string, r *http.Request) (any, error) {
	key, rival := r.Header.Get("Idempotency-Key"), rivals[account]
	var host, guest struct{ ID, Token, Invite string }
	create := map[string]string{"opponent": "human", "name": account, "ref": account}
	if err := s.periscope.post("/v1/games", key, create, &host); err != nil {
		return nil, err
	}
	join := map[string]string{"invite": host.Invite, "name": rival, "ref": rival}
	if err := s.periscope.post("/v1/games/"+host.ID+"/join", key, join, &guest); err != nil {
		return nil, err
	}
	return host.ID, s.db.update(func(t *tables) {
		t.Tokens[host.ID] = map[string]string{account: host.Token, rival: guest.Token}
	})
}

// home returns "my games", each with the account's token, and everyone's results.
func (s site) home(account string, _ *http.Request) (any, error) {
	type myGame struct {
		game
		Token string `json:"token"`
	}
	saved := s.db.read()
	mine := []myGame{}
	for after, more := "", true; more; more = after != "" {
		page, err := s.periscope.list(url.Values{"ref": {account}, "after": {after}})
		if err != nil {
			return nil, err
		}
		for _, g := range page.Games {
			if token := saved.Tokens[g.ID][account]; token != "" {
				mine = append(mine, myGame{g, token})
			}
		}
		after = page.Next
	}
	return map[string]any{"periscope": s.periscope.url, "games": mine, "results": saved.Results}, nil
}

// recordResults reads the feed to its end. Each page is saved together with the position after it,
// so that a restart of this site neither loses nor repeats a result.
func (s site) recordResults() error {
	for {
		page, err := s.periscope.list(url.Values{"phase": {"finished"}, "after": {s.db.read().FeedPosition}})
		if err != nil || page.Next == s.db.read().FeedPosition {
			return err
		}
		err = s.db.update(func(t *tables) {
			for _, g := range page.Games {
				if first, second := g.Players[0].Ref, g.Players[1].Ref; first != "" && second != "" {
					winner := cmp.Or(map[int]string{1: first, 2: second}[g.Winner], "nobody")
					t.Results = append(t.Results, result{g.ID, winner, g.EndReason})
				}
			}
			t.FeedPosition = page.Next
		})
		if err != nil {
			return err
		}
	}
}
