package main

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/go-chi/chi/v5"
)

// A server is a child process, and the address that it printed.
type server struct {
	addr    string
	process *exec.Cmd
}

var loopback = regexp.MustCompile(`127\.0\.0\.1:\d+`)

func start(binary string, args ...string) (*server, error) {
	process := exec.Command(binary, args...)
	// The environment is empty, so that no PERISCOPE_ variable points it at a store or a
	// model. It logs as usual, to the null device.
	process.Env = []string{}
	out, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	s := &server{loopback.FindString(line), process}
	if s.addr == "" {
		s.stop()
		return nil, fmt.Errorf("%s did not start", binary)
	}
	return s, nil
}

func (o options) periscope(store string, flags ...string) (*server, error) {
	flags = append(flags, "--addr=127.0.0.1:0", "--rate-limit=0", "--max-games=0", "--max-streams=0")
	return start(o.Binary, append(flags, "--store="+store)...)
}

// newFile names a store in a file that no server has used.
func (o options) newFile() string { return "file:" + filepath.Join(o.folder, rand.Text()) }

// stop is kill -9.
func (s *server) stop() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *server) metric(name string) (float64, error) {
	c, err := dial(s)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	text, err := c.send(http.MethodGet, "/metrics", "", "")
	if err != nil {
		return 0, err
	}
	match := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(text)
	if match == nil {
		return 0, errors.New("no metric " + name)
	}
	return strconv.ParseFloat(string(match[1]), 64)
}

func startEcho() (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return start(self, "--echo")
}

// serveEcho is the baseline: a bare chi handler that decodes a cell and encodes it.
func serveEcho() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	router := chi.NewRouter()
	router.Post("/v1/games/{id}/attacks", func(w http.ResponseWriter, r *http.Request) {
		var cell struct {
			X int `json:"x"`
			Y int `json:"y"`
		}
		if err := json.NewDecoder(io.LimitReader(r.Body, 1<<16)).Decode(&cell); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(cell)
	})
	fmt.Println(listener.Addr())
	return http.Serve(listener, router)
}
