-- Creates a record from the lines in ARGV[2] onwards. Returns a status.
local record, expires = KEYS[1], ARGV[1]

if redis.call('EXISTS', record) == 1 then
  -- If the last line is already there, this is a retry of a create that succeeded.
  return redis.call('LINDEX', record, #ARGV - 2) == ARGV[#ARGV] and 'ok' or 'conflict'
end
redis.call('RPUSH', record, unpack(ARGV, 2))
redis.call('PEXPIREAT', record, expires)
return 'ok'
