package redistest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// syncDelay is the setting that delays a replica's first copy, by 5 s unless it is set.
const syncDelay = "--repl-diskless-sync-delay"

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
func StartCluster(t testing.TB) Cluster {
	t.Helper()
	const slots, primaries = 16384, 3
	var c Cluster
	for i := range primaries {
		addSlots := []any{"CLUSTER", "ADDSLOTSRANGE", slots * i / primaries, slots*(i+1)/primaries - 1}
		c = append(c, c.addNode(t, addSlots, []any{"CLUSTER", "SET-CONFIG-EPOCH", i + 1}))
	}
	for _, node := range c {
		node.await("cluster_state:ok", "CLUSTER", "INFO")
	}
	return c
}

// addNode starts a node, gives it some commands, and introduces it to the others.
func (c Cluster) addNode(t testing.TB, commands ...[]any) *Server {
	t.Helper()
	var bus string
	node := start(t, func() []string {
		// The default, 10,000 above the port, may be taken or out of range.
		bus = freePort(t)
		return []string{"--save", "", "--cluster-enabled", "yes", "--cluster-port", bus, syncDelay, "0"}
	})
	for _, command := range commands {
		node.Do(command...)
	}
	for _, other := range c {
		other.Do("CLUSTER", "MEET", "127.0.0.1", node.port, bus)
	}
	return node
}

// AddReplica returns a new node that holds a copy of a primary.
func (c Cluster) AddReplica(t testing.TB, primary *Server) *Server {
	t.Helper()
	replica := c.addNode(t)
	replica.await("cluster_state:ok", "CLUSTER", "INFO")
	replica.Do("CLUSTER", "REPLICATE", primary.Do("CLUSTER", "MYID"))
	replica.await("master_link_status:up", "INFO", "replication")
	return replica
}

// URL is what --store takes. It names one node, as a managed cluster's does.
func (c Cluster) URL() string { return c[0].URL() + "?cluster=true" }

// A SentinelGroup is a primary and its replica, under one Sentinel.
type SentinelGroup struct{ Sentinel, Primary, Replica *Server }

const primaryName = "games"

// StartSentinel returns once the Sentinel could promote the replica, which it
// does a second after the primary stops answering.
func StartSentinel(t testing.TB) SentinelGroup {
	t.Helper()
	w := SentinelGroup{Primary: Start(t, syncDelay, "0")}
	w.Replica = Start(t, "--replicaof", "127.0.0.1", w.Primary.port)
	w.Replica.await("master_link_status:up", "INFO", "replication")
	w.Sentinel = start(t, func() []string {
		file := filepath.Join(t.TempDir(), "sentinel.conf")
		settings := fmt.Sprintf(`sentinel monitor %[1]s 127.0.0.1 %[2]s 1
sentinel down-after-milliseconds %[1]s 1000
sentinel failover-timeout %[1]s 3000`, primaryName, w.Primary.port)
		if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
		return []string{file, "--sentinel"}
	})
	w.Sentinel.await("master-link-status ok", "SENTINEL", "REPLICAS", primaryName)
	return w
}

// URL is what --store takes.
func (w SentinelGroup) URL() string { return w.Sentinel.URL() + "?master_name=" + primaryName }

// AwaitCopy waits until the replica has all that the primary has been given.
func (w SentinelGroup) AwaitCopy() {
	mark := time.Now().String()
	w.Primary.Do("SET", "copied", mark)
	w.Replica.await(mark, "GET", "copied")
}
