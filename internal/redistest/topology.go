package redistest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// await repeats a command until its reply holds some text.
func (s *Server) await(text string, command ...any) {
	s.t.Helper()
	for deadline := time.Now().Add(hangTimeout); ; time.Sleep(50 * time.Millisecond) {
		if reply := fmt.Sprint(s.Do(command...)); strings.Contains(reply, text) {
			return
		} else if time.Now().After(deadline) {
			s.t.Fatalf("%v never said %q:\n%s", command, text, reply)
		}
	}
}

// A Cluster is the primaries of a Redis Cluster, which share the slots evenly.
type Cluster []*Server

// StartCluster returns three primaries that agree on their slots.
func StartCluster(t testing.TB, settings ...string) Cluster {
	t.Helper()
	const slots = 16384
	c := make(Cluster, 3)
	for i := range c {
		var bus string
		c[i] = start(t, func() []string {
			// The default, 10,000 above the port, may be taken or out of range.
			bus = freePort(t)
			return append([]string{"--save", "", "--cluster-enabled", "yes", "--cluster-port", bus}, settings...)
		})
		c[i].Do("CLUSTER", "ADDSLOTSRANGE", slots*i/len(c), slots*(i+1)/len(c)-1)
		c[i].Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		for _, earlier := range c[:i] {
			earlier.Do("CLUSTER", "MEET", "127.0.0.1", c[i].port, bus)
		}
	}
	for _, node := range c {
		node.await("cluster_state:ok", "CLUSTER", "INFO")
	}
	return c
}

// URL is what --store takes. It names one node, as a managed cluster's does.
func (c Cluster) URL() string { return c[0].URL() + "?cluster=true" }

// A Watched is a primary and its replica, under one Sentinel.
type Watched struct{ Sentinel, Primary, Replica *Server }

const primaryName = "games"

// StartSentinel returns once the Sentinel could promote the replica, which it
// does a second after the primary stops answering.
func StartSentinel(t testing.TB) Watched {
	t.Helper()
	w := Watched{Primary: Start(t, "--repl-diskless-sync-delay", "0")}
	w.Replica = Start(t, "--replicaof", "127.0.0.1", w.Primary.port)
	w.Replica.await("master_link_status:up", "INFO", "replication")
	w.Sentinel = start(t, func() []string {
		file := filepath.Join(t.TempDir(), "sentinel.conf")
		settings := fmt.Sprintf("sentinel monitor %[1]s 127.0.0.1 %[2]s 1\nsentinel down-after-milliseconds %[1]s 1000\nsentinel failover-timeout %[1]s 3000\n", primaryName, w.Primary.port)
		if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
		return []string{file, "--sentinel"}
	})
	w.Sentinel.await("master-link-status ok", "SENTINEL", "REPLICAS", primaryName)
	return w
}

// URL is what --store takes.
func (w Watched) URL() string { return w.Sentinel.URL() + "?master_name=" + primaryName }

// AwaitCopy waits until the replica has all that the primary has been given.
func (w Watched) AwaitCopy() {
	mark := time.Now().String()
	w.Primary.Do("SET", "copied", mark)
	w.Replica.await(mark, "GET", "copied")
}
