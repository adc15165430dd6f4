-- This is prepended to every script. A script uses only the keys that it is given, and
-- those share a slot, as Redis Cluster requires.

-- Redis's clock is the only one that all replicas share.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Add 1% to the TTL, so that most loads find
-- enough left and write nothing.
local function expiryAfter(ttl)
  return now() + ttl + math.floor(ttl / 100)
end

-- touch extends a record's expiry and returns it, or returns '' if at least ttl is left.
local function touch(record, ttl)
  if redis.call('PTTL', record) >= ttl then
    return ''
  end
  local expires = expiryAfter(ttl)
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
