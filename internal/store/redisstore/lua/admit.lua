-- Adds a game to an index that has room. Returns its expiry, or 0 if refused.
local index, id, limit, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

if limit > 0 and not redis.call('ZSCORE', index, id) and countLive(index) >= limit then
  return 0
end
local expires = expiryAfter(ttl)
-- Out of memory, Redis rejects a script only at its first write, so this write must come first.
redis.call('ZADD', index, expires, id)
keepUntil(index, expires)

-- Remove up to 100 expired games, so that no one call takes long.
local expired = redis.call('ZCOUNT', index, '-inf', now() - 1)
if expired > 0 then
  redis.call('ZREMRANGEBYRANK', index, 0, math.min(expired, 100) - 1)
end
return expires
