local record, expires = KEYS[1], ARGV[1]

if redis.call('EXISTS', record) == 1 then
  -- The last line is this try's own if an earlier try's reply was lost.
  return redis.call('LINDEX', record, #ARGV - 2) == ARGV[#ARGV] and 'ok' or 'conflict'
end
redis.call('RPUSH', record, unpack(ARGV, 2))
redis.call('PEXPIREAT', record, expires)
return 'ok'
