-- Adds a game to an index that has room. Returns its expiry, or 0 if refused.
local index, id, most, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

if most > 0 and not redis.call('ZSCORE', index, id) and countLive(index) >= most then
  return 0
end
local expires = expiryAfter(ttl)
-- A full Redis refuses only a script's first write, so this one comes first.
redis.call('ZADD', index, expires, id)
keepUntil(index, expires)

-- Each new game clears up after a few that have expired, which bounds the work.
local expired = redis.call('ZCOUNT', index, '-inf', now() - 1)
if expired > 0 then
  redis.call('ZREMRANGEBYRANK', index, 0, math.min(expired, 100) - 1)
end
return expires
