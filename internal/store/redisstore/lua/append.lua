-- Appends a line, if the record has exactly `known` lines and ends with `last`.
-- Returns a status, and the new expiry or ''.
local record, ttl, known, last, line = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4]
local channel, id, slack, reindex = ARGV[5], ARGV[6], tonumber(ARGV[7]), ARGV[8] == '1'

if redis.call('EXISTS', record) == 0 then
  return {'not_found', ''}
end
local following = redis.call('LINDEX', record, known)
if following == line then
  -- This is a retry of an append that succeeded.
  return {'ok', reindex and expireIn(record, math.max(redis.call('PTTL', record), ttl)) or ''}
end
if following or redis.call('LINDEX', record, known - 1) ~= last then
  return {'conflict', ''}
end
-- Redis does not roll back a failed script, so PUBLISH, which an ACL may deny, comes before the write.
redis.call('PUBLISH', channel, id)
redis.call('RPUSH', record, line)
-- A move can shorten a game's life too, by stopping its clock.
local left = redis.call('PTTL', record)
if reindex or left < ttl or left > ttl + slack then
  return {'ok', expireIn(record, ttl + slack)}
end
return {'ok', ''}
