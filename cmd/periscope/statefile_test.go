package main

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"periscope/api"
)

// A listenerAt stands in for a listener, and opens no port.
type listenerAt struct {
	net.Listener
	ip   string
	port int
}

func (l listenerAt) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(l.ip), Port: l.port} }

func mustOpen(t *testing.T, config api.Config, files defaultFiles) *api.Server {
	t.Helper()
	server, err := openServer(config, files)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return server
}

func TestEachServerGetsItsOwnFile(t *testing.T) {
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	mustOpen(t, api.Config{}, portFiles(listenerAt{ip: "127.0.0.1", port: 8080}))
	mustOpen(t, api.Config{}, portFiles(listenerAt{ip: "::1", port: 8080}))
	mustOpen(t, api.Config{}, portFiles(listenerAt{ip: "::", port: 8081}))
	mustOpen(t, api.Config{Store: "memory"}, portFiles(listenerAt{ip: "::", port: 8082}))
	first := mustOpen(t, api.Config{}, mcpFiles)
	mustOpen(t, api.Config{}, mcpFiles)
	first.Close()
	mustOpen(t, api.Config{}, mcpFiles).Close()

	want := []string{"mcp-1.db", "mcp-2.db", "port-8080-on-__1.db", "port-8080.db", "port-8081.db"}
	entries, err := os.ReadDir(filepath.Join(state, "periscope"))
	var got []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".db" {
			got = append(got, entry.Name())
		}
	}
	if !slices.Equal(got, want) || err != nil {
		t.Errorf("the files are %v, %v; want %v", got, err, want)
	}
}

func TestARestartWaitsForTheLastServerToCloseTheFile(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		files := portFiles(listenerAt{ip: "127.0.0.1", port: 8080})
		stopping := mustOpen(t, api.Config{}, files)
		time.AfterFunc(time.Second, func() { stopping.Close() })
		mustOpen(t, api.Config{}, files)
	})
}
