package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"periscope/api"
	"periscope/internal/store/filestore"
)

// defaultFiles names the files in the state folder to keep games in. Each is tried if the one before is in use.
type defaultFiles = iter.Seq[string]

// openServer returns a server. If config names no store, it uses the first of the files that is free.
func openServer(config api.Config, files defaultFiles) (server *api.Server, err error) {
	if config.Store != "" {
		return api.New(config)
	}
	folder, err := stateFolder()
	if err != nil {
		return nil, fmt.Errorf("cannot find a folder to keep games in (%w): set --store file:PATH", err)
	}
	for name := range files {
		config.Store = "file:" + filepath.Join(folder, "periscope", name)
		if server, err = api.New(config); !errors.Is(err, filestore.ErrInUse) {
			break
		}
	}
	return server, err
}

// portFiles names the file for a listener's port. A server that is stopping gives up
// its port before its file, so the same name is repeated for as long as that can take.
func portFiles(listener net.Listener) defaultFiles {
	address := listener.Addr().(*net.TCPAddr)
	name := fmt.Sprintf("port-%d", address.Port)
	// Servers on different addresses can share a port.
	if ip := address.IP; !ip.IsUnspecified() && !ip.Equal(net.IPv4(127, 0, 0, 1)) {
		name += "-on-" + strings.ReplaceAll(ip.String(), ":", "_")
	}
	return func(yield func(string) bool) {
		giveUp := time.Now().Add(shutdownGrace + time.Second)
		for yield(name+".db") && time.Now().Before(giveUp) {
			time.Sleep(50 * time.Millisecond)
		}
	}
}

// mcpFiles names numbered files, because each MCP client starts its own copy of the program, on any port.
func mcpFiles(yield func(string) bool) {
	for n := 1; ; n++ {
		if !yield(fmt.Sprintf("mcp-%d.db", n)) {
			return
		}
	}
}

// stateFolder is where this system has programs keep a user's data between runs.
func stateFolder() (string, error) {
	if folder := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		// A service may be started with no environment.
		account, err := user.Current()
		if err != nil {
			return "", err
		}
		home = account.HomeDir
	}
	switch runtime.GOOS {
	case "windows":
		return cmp.Or(os.Getenv("LocalAppData"), filepath.Join(home, "AppData", "Local")), nil
	case "darwin":
		return filepath.Join(home, "Library", "Application Support"), nil
	}
	return filepath.Join(home, ".local", "state"), nil
}
