local known, last, line, closes, channel = tonumber(ARGV[3]), ARGV[4], ARGV[5], ARGV[6] == '1', ARGV[7]

if redis.call('EXISTS', record) == 0 then
  return 'not_found'
end
local following = redis.call('LINDEX', record, known)
if following == line then
  -- An earlier try got through, and its reply was lost.
  return 'ok'
end
if following or redis.call('LINDEX', record, known - 1) ~= last then
  return 'conflict'
end
-- Redis undoes nothing when a script fails, so what it may refuse comes first.
redis.call('PUBLISH', channel, id)
redis.call('RPUSH', record, line)
if closes then
  redis.call('ZREM', clientIndex(redis.call('LINDEX', record, 0)), id)
end
touch()
return 'ok'
