-- Returns the outcome, and any new expiry.
local record, ttl, known, last, line = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], ARGV[4]
local channel, id = ARGV[5], ARGV[6]

if redis.call('EXISTS', record) == 0 then
  return {'not_found', ''}
end
local following = redis.call('LINDEX', record, known)
if following == line then
  -- An earlier try got through, and its reply was lost.
  return {'ok', ''}
end
if following or redis.call('LINDEX', record, known - 1) ~= last then
  return {'conflict', ''}
end
-- Redis undoes nothing when a script fails, so what it may refuse comes first.
redis.call('PUBLISH', channel, id)
redis.call('RPUSH', record, line)
return {'ok', touch(record, ttl)}
