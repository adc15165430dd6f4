package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9/logging"
	"golang.org/x/sync/errgroup"

	"periscope/api"
)

const (
	// A client has this long to send its headers, and its whole request.
	headerTimeout  = 10 * time.Second
	requestTimeout = 15 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 32 << 10
	// shutdownGrace is under the ten seconds that a container gets to stop.
	shutdownGrace = 8 * time.Second
	// ballastBytes is allocated and never touched. Go collects garbage whenever the heap has doubled, which
	// for a busy server with a small heap is dozens of times a second, and about a tenth of its CPU time.
	ballastBytes = 24 << 20
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8080" help:"Address to listen on."`
	serverFlags
}

func (c *serveCommand) Run(ctx context.Context) error {
	listener, err := listen(c.Addr)
	if err != nil {
		return err
	}
	return c.host(ctx, listener, portFiles(listener), func(ctx context.Context, _ *api.Server, page string) error {
		fmt.Fprintf(os.Stdout, "Periscope is ready. Play at %[1]s or read the API at %[1]s/docs\n", page)
		<-ctx.Done()
		return nil
	})
}

// A serverTask runs beside the HTTP server, and page is that server's URL. Its context ends if serving fails.
type serverTask func(ctx context.Context, server *api.Server, page string) error

// host serves games on a listener until task returns.
func (f *serverFlags) host(ctx context.Context, listener net.Listener, files defaultFiles, task serverTask) error {
	defer listener.Close()
	logger := f.logger()
	roster, _, stopBots, err := f.players(logger)
	if err != nil {
		return err
	}
	defer stopBots()
	// The store logs its failures, and go-redis would repeat them in its own format.
	logging.Disable()
	server, err := openServer(f.config(listener, roster, logger), files)
	if err != nil {
		return err
	}
	defer server.Close()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serve(ctx, listener, server, logger) })
	group.Go(func() error {
		defer stop()
		return task(ctx, server, pageAddress(listener))
	})
	return group.Wait()
}

// listen opens addr. A bare port means loopback, so that a server is never public by accident.
func listen(addr string) (net.Listener, error) {
	if _, err := strconv.Atoi(addr); err == nil {
		addr = "127.0.0.1:" + addr
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another --addr, as HOST:PORT", err)
	}
	return listener, nil
}

// pageAddress is where a browser on this machine finds the server.
func pageAddress(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String()
}

// serve answers requests until the context ends, and then lets them finish.
func serve(ctx context.Context, listener net.Listener, server *api.Server, logger *slog.Logger) error {
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)
	web := &http.Server{
		Handler: server, ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeaderBytes,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	logger.Info("serving", "addr", listener.Addr().String(), "version", version())
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	logger.Info("shutting down")
	server.Drain()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := web.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	logger.Warn("closing connections that did not finish in time")
	return web.Close()
}
