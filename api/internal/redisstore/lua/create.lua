local most, mostPerClient, header = tonumber(ARGV[3]), tonumber(ARGV[4]), ARGV[5]

-- Each new game clears up after a few that have expired, which bounds the work.
local function prune(index)
  local expired = redis.call('ZCOUNT', index, '-inf', now() - 1)
  if expired > 0 then
    redis.call('ZREMRANGEBYRANK', index, 0, math.min(expired, 100) - 1)
  end
end

local existing = redis.call('LINDEX', record, 0)
if existing then
  return existing == header and 'ok' or 'conflict'
end
local index = clientIndex(header)
if most > 0 and countLive(games) >= most then
  return 'full'
end
if mostPerClient > 0 and countLive(index) >= mostPerClient then
  return 'client_full'
end
-- A full Redis refuses only a script's first write, so this one comes first.
redis.call('RPUSH', record, unpack(ARGV, 5))
addToIndex(index, extend())
prune(games)
prune(index)
return 'ok'
