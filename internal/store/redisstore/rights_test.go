package redisstore

import (
	"errors"
	"strings"
	"testing"
	"time"

	"periscope/internal/redistest"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

// documentedRights are those that docs/replicas.md gives an ACL user.
const documentedRights = "~periscope:* &periscope:changes +@read +@write +@scripting +@pubsub +ping +select +time"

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
	g := storetest.Created(t, s, "ann")
	changed, stop := s.Watch(g.ID)
	defer stop()
	g = storetest.Said(t, s, g, "1")
	storetest.WantSignal(t, changed)
	storetest.WantOverdue(t, s, 1, g)
	waiter := store.Waiter{Lobby: "lobby", ID: g.ID}
	_, matching := s.Match(t.Context(), waiter, time.Hour)
	_, leasing := s.Lease(t.Context(), g.ID, "holder", time.Hour)
	_, adding := s.Add(t.Context(), "calls", 1, time.Hour)
	_, counting := s.Len(t.Context())
	storetest.Want(t, errors.Join(matching, leasing, adding, counting,
		s.StopWaiting(t.Context(), waiter), s.Release(t.Context(), g.ID, "holder"), s.Delete(t.Context(), g)), nil)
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
			s := open(t, "redis://periscope:secret@"+server.Addr()+"/1", timed)
			storetest.Eventually(t, "the check names the cause", func() bool { return errors.Is(s.Check(t.Context()), store.ErrForbidden) })
			grant(server, documentedRights)
			useEverything(t, s)
		})
	}
}
