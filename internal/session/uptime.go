package session

import (
	"context"
	"encoding/json"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"periscope/internal/store"
)

// Every server writes the time to the store once a second. A gap in those heartbeats is an outage:
// no server was running, or none could store a move.
const (
	beatInterval = time.Second
	minOutage    = 2 * beatInterval
	briefWait    = 200 * time.Millisecond
	// outageTTL outlasts the longest clock.
	outageTTL = 90 * 24 * time.Hour
	// maxOutages limits the stored list. Beyond it the two oldest are joined, which can only give more time back.
	maxOutages = 100

	heartbeatKey = "uptime heartbeat"
	outagesKey   = "uptime outages"
)

// An outage is its start and end, in Unix milliseconds.
type outage [2]int64

// outages are in order, and do not overlap.
type outages []outage

// since returns how much time was lost after t.
func (list outages) since(t time.Time) (lost time.Duration) {
	for _, o := range list {
		lost += time.Duration(max(0, o[1]-max(o[0], t.UnixMilli()))) * time.Millisecond
	}
	return lost
}

// end is when the latest outage ended.
func (list outages) end() time.Time {
	if len(list) == 0 {
		return time.Time{}
	}
	return time.UnixMilli(list[len(list)-1][1])
}

// uptime keeps this server's heartbeat, and its copy of the list of outages.
type uptime struct {
	store   store.Store
	beating singleflight.Group
	latest  atomic.Pointer[heartbeat]
}

type heartbeat struct {
	// at is in Unix milliseconds. Unlike Go's monotonic clock, that runs on while the machine sleeps.
	at      int64
	outages outages
}

func (h *heartbeat) fresh(now int64) bool { return h != nil && now-h.at <= minOutage.Milliseconds() }

// known is current for callers that can do with an older list, and should not wait long for a failing store.
func (u *uptime) known(ctx context.Context) outages {
	if latest := u.latest.Load(); !latest.fresh(time.Now().UnixMilli()) {
		ctx, cancel := context.WithTimeout(ctx, briefWait)
		defer cancel()
		_ = u.beat(ctx)
	}
	if latest := u.latest.Load(); latest != nil {
		return latest.outages
	}
	return nil
}

// current returns every outage up to now. It fails during one.
func (u *uptime) current(ctx context.Context) (outages, error) {
	for ctx.Err() == nil {
		if latest := u.latest.Load(); latest.fresh(time.Now().UnixMilli()) {
			return latest.outages, nil
		}
		if err := u.beat(ctx); err != nil {
			return nil, err
		}
	}
	return nil, ctx.Err()
}

func (u *uptime) beat(ctx context.Context) error {
	// The write is shared with other callers, so it outlives this one's context.
	write := func() (any, error) { return nil, u.writeHeartbeat(context.WithoutCancel(ctx)) }
	select {
	case result := <-u.beating.DoChan("", write):
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (u *uptime) writeHeartbeat(ctx context.Context) (err error) {
	if err := u.store.Check(ctx); err != nil {
		return err
	}
	next := &heartbeat{at: time.Now().UnixMilli()}
	if latest := u.latest.Load(); latest.fresh(next.at) {
		next.outages = latest.outages
	} else if next.outages, err = u.recordGap(ctx, next.at); err != nil {
		return err
	}
	if err := u.store.SaveKey(ctx, heartbeatKey, strconv.FormatInt(next.at, 10), outageTTL); err != nil {
		return err
	}
	u.latest.Store(next)
	return nil
}

// recordGap reads the stored outages, and adds one unless another server has kept the heartbeat going.
// Servers write the list before the heartbeat and read it after, so none misses what another has just added.
func (u *uptime) recordGap(ctx context.Context, now int64) (list outages, _ error) {
	storedBeat, err := u.store.LookUpKey(ctx, heartbeatKey)
	if err != nil {
		return nil, err
	}
	storedList, err := u.store.LookUpKey(ctx, outagesKey)
	if err != nil {
		return nil, err
	}
	// A new store has no list.
	_ = json.Unmarshal([]byte(storedList), &list)
	start, err := strconv.ParseInt(storedBeat, 10, 64)
	if err != nil {
		// No presence was recorded before now. An outage of zero length restarts absences, and extends no clock.
		return append(list, outage{now, now}), nil
	}
	start = max(start, list.end().UnixMilli())
	if now-start <= minOutage.Milliseconds() {
		return list, nil
	}
	if list = append(list, outage{start, now}); len(list) > maxOutages {
		list[1][0] = list[0][0]
		list = list[1:]
	}
	encoded, _ := json.Marshal(list) // Numbers always encode.
	return list, u.store.SaveKey(ctx, outagesKey, string(encoded), outageTTL)
}
