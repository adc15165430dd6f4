-- Adds a game to an index, for ttl. If the index lacks room, it returns how many games must leave it first.
local index, id, limit, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local excess = countLive(index) - limit + 1
if limit > 0 and excess > 0 and tonumber(redis.call('ZSCORE', index, id) or 0) < now() then
  return excess
end
addToIndex(index, id, now() + ttl)
return 0
