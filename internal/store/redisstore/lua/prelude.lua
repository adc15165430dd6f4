-- This is prepended to every script. A script uses only the keys that it is given, and
-- those share a slot, as Redis Cluster requires.

-- Redis's clock is the only one that all replicas share.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- expireIn sets a record's expiry and returns it.
local function expireIn(record, ttl)
  local expires = now() + ttl
  redis.call('PEXPIREAT', record, expires)
  return string.format('%d', expires)
end

local function keepUntil(key, expires)
  if redis.call('PTTL', key) < expires - now() then
    redis.call('PEXPIREAT', key, expires)
  end
end

-- An index scores each game by when it expires, so expired games
-- drop out of the count without being removed.
local function countLive(index)
  return redis.call('ZCOUNT', index, now(), '+inf')
end

local function addToIndex(index, member, expires)
  -- Out of memory, Redis rejects a script only at its first write, so this write must come first.
  redis.call('ZADD', index, expires, member)
  keepUntil(index, expires)
  -- Remove up to 100 expired games, so that no one call takes long.
  local expired = redis.call('ZCOUNT', index, '-inf', now() - 1)
  if expired > 0 then
    redis.call('ZREMRANGEBYRANK', index, 0, math.min(expired, 100) - 1)
  end
end
