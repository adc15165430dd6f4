package redisstore

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"periscope/internal/redistest"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

// documentedRights are those that docs/replicas.md gives an ACL user.
const documentedRights = "~periscope:* &periscope:changes +@read +@write -@dangerous " +
	"+eval +evalsha +publish +subscribe +ping +select +time +info"

func grant(server *redistest.Server, rights string) {
	command := []any{"ACL", "SETUSER", "periscope", "reset", "resetchannels", "on", ">secret"}
	for right := range strings.FieldsSeq(rights) {
		command = append(command, right)
	}
	server.Do(command...)
}

// useEverything runs each kind of operation.
func useEverything(t *testing.T, s *Store) {
	t.Helper()
	storetest.Eventually(t, "the check passes", func() bool { return s.Check(t.Context()) == nil })
	g := storetest.CreateTimedGame(t, s, "ann", 1)
	changed, stop := s.Watch(g.ID)
	defer stop()
	g = storetest.AppendMessages(t, s, g, "hello")
	storetest.WantSignal(t, changed)
	storetest.WantOverdue(t, s, 1, g)
	ctx := t.Context()
	_, matchErr := s.Match(ctx, store.Listing{Lobby: "lobby", GameID: g.ID}, time.Hour)
	_, leaseErr := s.AcquireLease(ctx, g.ID, "holder", time.Hour)
	_, counterErr := s.Increment(ctx, "calls", 1, time.Hour)
	_, keyErr := s.LookUpKey(ctx, "key")
	_, lenErr := s.Len(ctx)
	_, listErr := s.List(ctx, store.List{}, 0, 1)
	storetest.Want(t, listErr, nil)
	err := errors.Join(matchErr, leaseErr, counterErr, keyErr, lenErr, s.SaveKey(ctx, "key", g.ID, time.Hour),
		s.StopWaiting(ctx, "lobby", g.ID), s.ReleaseLease(ctx, g.ID, "holder"), s.Delete(ctx, g))
	storetest.Want(t, err, nil)
}

func TestTheCheckNoticesAMissingRightUntilItIsGranted(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	for _, rights := range []string{
		strings.Replace(documentedRights, "&periscope:changes", "", 1),
		strings.Replace(documentedRights, "~periscope:*", "~other:*", 1),
		documentedRights + " -subscribe",
		documentedRights + " -publish",
		documentedRights + " -@write",
		documentedRights + " -time",
	} {
		t.Run(rights, func(t *testing.T) {
			grant(server, rights)
			s := open(t, "redis://periscope:secret@"+server.Addr()+"/1", noLimits)
			storetest.Eventually(t, "the check names the cause", func() bool {
				return errors.Is(s.Check(t.Context()), store.ErrForbidden)
			})
			grant(server, documentedRights)
			useEverything(t, s)
		})
	}
}

func TestTheDocumentedUserCannotEmptyRedis(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../../docs/replicas.md")
	if !strings.Contains(string(page), "`"+documentedRights+"`") {
		t.Errorf("docs/replicas.md does not give the rights that are tested here (%v)", err)
	}
	server := redistest.Start(t)
	grant(server, documentedRights)
	s := open(t, "redis://periscope:secret@"+server.Addr(), noLimits)
	for _, forbidden := range [][]any{{"FLUSHALL"}, {"FLUSHDB"}, {"SWAPDB", 0, 1}, {"SCRIPT", "FLUSH"}, {"KEYS", "*"}} {
		wantFailure(t, s.client.Do(t.Context(), forbidden...).Err(), "NOPERM")
	}
}
