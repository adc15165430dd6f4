-- A lobby is two sorted sets of game ids: by when each began to wait, and by
-- when its listing expires. A hash holds their refs. With match set, this returns
-- the oldest listing that has another ref or none, and lists id only if there is no such.
local bySince, byExpiry, refs = KEYS[1], KEYS[2], KEYS[3]
local id, since, ttl, match, ref = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4] == '1', ARGV[5]

for _, gone in ipairs(redis.call('ZRANGEBYSCORE', byExpiry, '-inf', now())) do
  redis.call('ZREM', bySince, gone)
  redis.call('ZREM', byExpiry, gone)
  redis.call('HDEL', refs, gone)
end
for _, other in ipairs(match and redis.call('ZRANGE', bySince, 0, ref == '' and 0 or -1) or {}) do
  if other == id then
    break
  elseif redis.call('HGET', refs, other) ~= ref then
    return other
  end
end
if id ~= '' then
  local expires = now() + ttl
  redis.call('ZADD', bySince, since, id)
  redis.call('ZADD', byExpiry, expires, id)
  -- In this order, byExpiry never expires before bySince.
  keepUntil(byExpiry, expires)
  keepUntil(bySince, expires)
  if ref ~= '' then
    redis.call('HSET', refs, id, ref)
    keepUntil(refs, expires)
  end
end
return ''
