package redisstore

import (
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	// timeout bounds each script, retries and waiting for a connection included.
	timeout = 2 * time.Second
	// topologyInterval is the longest that a cluster's client keeps to a primary
	// that hangs, and so sends no redirection.
	topologyInterval = 5 * time.Second
)

// newClient returns a client for one Redis, for Sentinel or for a cluster, and
// the address to call it in the log. It never passes on a parser's error, which
// may quote a password.
//
// Every client speaks protocol 2, with no identity or maintenance notices, as
// those need commands that a restricted user may not run.
func newClient(address string) (_ redis.UniversalClient, addr string, _ error) {
	u, err := url.Parse(address)
	switch {
	// An @ after the host means that part of a password has been read as the host.
	case err != nil || strings.Contains(u.EscapedPath()+u.RawQuery+u.Fragment, "@"):
		return nil, "", errors.New("the store's URL cannot be read: write redis://USER:PASSWORD@HOST:PORT/DB, with any of / ? # % @ & + in the password percent-encoded")
	case u.Scheme != "redis" && u.Scheme != "rediss" || u.Opaque != "":
		return nil, "", errors.New(`the store must be "memory", or a URL that starts with redis:// or rediss://`)
	case strings.Contains(u.Host, ","):
		return nil, "", errors.New("the store's URL has several hosts: give one, and each of the others as an option addr=HOST:PORT")
	}
	if password, _ := u.User.Password(); u.User.Username() != "" && password == "" {
		return nil, "", errors.New("the store's URL has a user and no password: write redis://:PASSWORD@HOST or redis://USER:PASSWORD@HOST")
	}
	query := u.Query()
	cluster := query.Has("addr") && !query.Has("master_name")
	if query.Has("cluster") {
		if cluster, err = strconv.ParseBool(query.Get("cluster")); err != nil {
			return nil, "", errors.New("the option cluster in the store's URL must be true or false")
		}
		query.Del("cluster")
		u.RawQuery = query.Encode()
	}
	switch {
	case cluster:
		return newClusterClient(u)
	case query.Has("master_name"):
		return newSentinelClient(u)
	}
	return newSingleClient(u)
}

func newSingleClient(u *url.URL) (redis.UniversalClient, string, error) {
	o, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, "", errors.New("the store's URL has an unknown option, or a path that is not a database number: write redis://USER:PASSWORD@HOST:PORT/DB")
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries, o.MaxRetries = true, timeout, 1, 1
	o.Protocol, o.DisableIdentity, o.MaintNotificationsConfig = 2, true, &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClient(o), o.Addr, nil
}

func newClusterClient(u *url.URL) (redis.UniversalClient, string, error) {
	o, err := redis.ParseClusterURL(u.String())
	if database := strings.Trim(u.Path, "/"); err != nil || database != "" && database != "0" {
		return nil, "", errors.New("the cluster's URL has an unknown option, or a database other than 0: write redis://USER:PASSWORD@HOST:PORT?cluster=true&addr=HOST:PORT")
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries, o.ClusterStateReloadInterval = true, timeout, 1, topologyInterval
	o.Protocol, o.DisableIdentity, o.MaintNotificationsConfig = 2, true, &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClusterClient(o), o.Addrs[0], nil
}

func newSentinelClient(u *url.URL) (redis.UniversalClient, string, error) {
	o, err := redis.ParseFailoverURL(u.String())
	if err != nil || o.MasterName == "" {
		return nil, "", errors.New("the Sentinel URL has an unknown option, no primary's name, or a path that is not a database number: write redis://HOST:PORT/DB?master_name=NAME&addr=HOST:PORT&password=PASSWORD")
	}
	o.ContextTimeoutEnabled, o.DialTimeout, o.DialerRetries, o.MaxRetries = true, timeout, 1, 1
	o.Protocol, o.DisableIdentity = 2, true
	return redis.NewFailoverClient(o), o.SentinelAddrs[0], nil
}
