-- Deletes a record, if it has exactly `known` lines. Returns a status.
local record, channel, id, known = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])

if redis.call('EXISTS', record) == 0 then
  return 'not_found'
end
if redis.call('LLEN', record) ~= known then
  return 'conflict'
end
redis.call('PUBLISH', channel, id)
redis.call('DEL', record)
return 'ok'
