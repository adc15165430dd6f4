-- A lobby is two sorted sets of game ids: by when each began to wait, and by
-- when its listing expires. With match set, this returns the oldest listing,
-- and lists id only if there is no other.
local bySince, byExpiry = KEYS[1], KEYS[2]
local id, since, ttl, match = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4] == '1'

for _, gone in ipairs(redis.call('ZRANGEBYSCORE', byExpiry, '-inf', now())) do
  redis.call('ZREM', bySince, gone)
  redis.call('ZREM', byExpiry, gone)
end
local oldest = redis.call('ZRANGE', bySince, 0, 0)[1]
if match and oldest and oldest ~= id then
  return oldest
end
if id ~= '' then
  local expires = now() + ttl
  redis.call('ZADD', bySince, since, id)
  redis.call('ZADD', byExpiry, expires, id)
  -- In this order, byExpiry never expires before bySince.
  keepUntil(byExpiry, expires)
  keepUntil(bySince, expires)
end
return ''
