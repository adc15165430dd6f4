package faults

import (
	"net/http"
	"testing"

	"golang.org/x/sys/unix"
)

// diskRefuses limits the size of the server's files, which fails its writes as a full disk does.
func diskRefuses(t *testing.T, binary string) {
	c := startOnFile(t, binary)
	r, g := c.next(), c.newGame(t, "solver", true, 1)
	var usual unix.Rlimit
	check(t, unix.Prlimit(r.command.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))

	check(t, unix.Prlimit(r.command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil))
	for _, q := range []request{{path: "/readyz"}, create("{}"), g.nextShot("")} {
		r.must(t, q, http.StatusServiceUnavailable)
	}
	r.must(t, request{path: g.path, token: g.token}, http.StatusOK)

	check(t, unix.Prlimit(r.command.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
	c.awaitReady(t)
	g.shootAt(t, r)
	c.restart(t)
	g.begin(t)()
}
