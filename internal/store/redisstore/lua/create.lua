-- Creates a record from the lines in ARGV[2] onwards. Returns a status, and the record's expiry.
local record, ttl = KEYS[1], tonumber(ARGV[1])

if redis.call('EXISTS', record) == 1 then
  -- If the last line is already there, this is a retry of a create that succeeded.
  local status = redis.call('LINDEX', record, #ARGV - 2) == ARGV[#ARGV] and 'ok' or 'conflict'
  return {status, expireIn(record, math.max(redis.call('PTTL', record), ttl))}
end
redis.call('RPUSH', record, unpack(ARGV, 2))
return {'ok', expireIn(record, ttl)}
