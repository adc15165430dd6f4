-- Moves a game's expiry in an index. A game that was not there is added only
-- if asked.
local index, id, expires, add = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3] == '1'

if add or redis.call('ZSCORE', index, id) then
  -- Out of memory, Redis still allows PEXPIRE, and then any later write in the script.
  -- Calling it first keeps a game that is in use counted.
  redis.call('PEXPIRE', index, math.max(redis.call('PTTL', index), expires - now(), 1))
  redis.call('ZADD', index, expires, id)
  keepUntil(index, expires)
end
return 0
