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
	// topologyInterval is how often a cluster's client reloads the slot map. A primary that hangs
	// sends no redirection, so only a reload finds its replacement.
	topologyInterval = 5 * time.Second
)

// These errors never quote the URL or a parser's message, which may contain a password.
var (
	errBadURL = errors.New("the store's URL cannot be read: write redis://USER:PASSWORD@HOST:PORT/DB, " +
		"with any of / ? # % @ & + in the password percent-encoded")
	errBadScheme = errors.New(`the store must be "memory", or a URL that starts with redis:// or rediss://`)
	errManyHosts = errors.New("the store's URL has several hosts: " +
		"give one, and each of the others as an option addr=HOST:PORT")
	errNoPassword = errors.New("the store's URL has a user and no password: " +
		"write redis://:PASSWORD@HOST or redis://USER:PASSWORD@HOST")
	errClusterOption = errors.New("the option cluster in the store's URL must be true or false")
	errSingleURL     = errors.New("the store's URL has an unknown option, or a path that is not a database number: " +
		"write redis://USER:PASSWORD@HOST:PORT/DB")
	errClusterURL = errors.New("the cluster's URL has an unknown option, or a database other than 0: " +
		"write redis://USER:PASSWORD@HOST:PORT?cluster=true&addr=HOST:PORT")
	errSentinelURL = errors.New("the Sentinel URL has an unknown option, no primary's name, " +
		"or a path that is not a database number: " +
		"write redis://HOST:PORT/DB?master_name=NAME&addr=HOST:PORT&password=PASSWORD")
)

// newClient returns a client for one Redis, for Sentinel or for a cluster, and its address for the log.
//
// Every client uses protocol 2, and turns off client identity and maintenance notifications,
// because those need commands that a restricted ACL user may not run.
func newClient(address string) (_ redis.UniversalClient, addr string, _ error) {
	u, err := parseURL(address)
	if err != nil {
		return nil, "", err
	}
	query := u.Query()
	isCluster := query.Has("addr") && !query.Has("master_name")
	if query.Has("cluster") {
		if isCluster, err = strconv.ParseBool(query.Get("cluster")); err != nil {
			return nil, "", errClusterOption
		}
		query.Del("cluster")
		u.RawQuery = query.Encode()
	}
	switch {
	case isCluster:
		return newClusterClient(u)
	case query.Has("master_name"):
		return newSentinelClient(u)
	}
	return newSingleClient(u)
}

// parseURL rejects the mistakes that go-redis would accept, or would report with the password in them.
func parseURL(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	// An @ after the host means that part of a password has been read as the host.
	if err != nil || strings.Contains(u.EscapedPath()+u.RawQuery+u.Fragment, "@") {
		return nil, errBadURL
	}
	password, _ := u.User.Password()
	switch {
	case u.Scheme != "redis" && u.Scheme != "rediss", u.Opaque != "":
		return nil, errBadScheme
	case strings.Contains(u.Host, ","):
		return nil, errManyHosts
	case u.User.Username() != "" && password == "":
		return nil, errNoPassword
	}
	return u, nil
}

func newSingleClient(u *url.URL) (redis.UniversalClient, string, error) {
	o, err := redis.ParseURL(u.String())
	if err != nil {
		return nil, "", errSingleURL
	}
	o.ContextTimeoutEnabled, o.DialTimeout = true, timeout
	o.DialerRetries, o.MaxRetries = 1, 1
	o.Protocol, o.DisableIdentity = 2, true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClient(o), o.Addr, nil
}

func newClusterClient(u *url.URL) (redis.UniversalClient, string, error) {
	o, err := redis.ParseClusterURL(u.String())
	database := strings.Trim(u.Path, "/")
	if err != nil || database != "" && database != "0" {
		return nil, "", errClusterURL
	}
	o.ContextTimeoutEnabled, o.DialTimeout = true, timeout
	o.DialerRetries = 1
	o.ClusterStateReloadInterval = topologyInterval
	o.Protocol, o.DisableIdentity = 2, true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClusterClient(o), o.Addrs[0], nil
}

func newSentinelClient(u *url.URL) (redis.UniversalClient, string, error) {
	o, err := redis.ParseFailoverURL(u.String())
	if err != nil || o.MasterName == "" {
		return nil, "", errSentinelURL
	}
	o.ContextTimeoutEnabled, o.DialTimeout = true, timeout
	o.DialerRetries, o.MaxRetries = 1, 1
	o.Protocol, o.DisableIdentity = 2, true
	return redis.NewFailoverClient(o), o.SentinelAddrs[0], nil
}
