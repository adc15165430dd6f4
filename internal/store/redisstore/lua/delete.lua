local record, channel, id = KEYS[1], ARGV[1], ARGV[2]

if redis.call('EXISTS', record) == 0 then
  return 'not_found'
end
redis.call('PUBLISH', channel, id)
redis.call('DEL', record)
return 'ok'
