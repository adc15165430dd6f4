local channel = ARGV[3]

local header = redis.call('LINDEX', record, 0)
if not header then
  return 'not_found'
end
redis.call('PUBLISH', channel, id)
redis.call('DEL', record)
redis.call('ZREM', games, id)
redis.call('ZREM', clientIndex(header), id)
return 'ok'
