package redisstore

import (
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

// timeout bounds each operation, retries and waiting for a connection included.
const timeout = 2 * time.Second

// parseURL never passes on a parser's error, which may quote the password.
func parseURL(address string) (*redis.Options, error) {
	u, err := url.Parse(address)
	switch {
	// An @ after the host means that part of a password has been read as the host.
	case err != nil || strings.Contains(u.EscapedPath()+u.RawQuery+u.Fragment, "@"):
		return nil, errors.New("the store's URL cannot be read: write redis://USER:PASSWORD@HOST:PORT/DB, with any of / ? # % in the password percent-encoded")
	case u.Scheme != "redis" && u.Scheme != "rediss" || u.Opaque != "":
		return nil, errors.New(`the store must be "memory", or a URL that starts with redis:// or rediss://`)
	}
	o, err := redis.ParseURL(address)
	switch {
	case err != nil:
		return nil, errors.New("the store's URL has an unknown option, or a path that is not a database number: write redis://USER:PASSWORD@HOST:PORT/DB")
	case o.Username != "" && o.Password == "":
		return nil, errors.New("the store's URL has a user and no password: write redis://:PASSWORD@HOST or redis://USER:PASSWORD@HOST")
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries, o.MaxRetries = true, timeout, 1, 1
	// Each of these would send a command that a restricted user may not run.
	o.Protocol, o.DisableIdentity, o.MaintNotificationsConfig = 2, true, &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return o, nil
}
