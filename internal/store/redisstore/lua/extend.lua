-- Sets a game's expiry in an index, whatever the limit.
local index, member, expires = KEYS[1], ARGV[1], tonumber(ARGV[2])

-- Out of memory, Redis still allows PEXPIRE, and then any later write in the script.
-- Calling it first keeps a game that is in use counted.
redis.call('PEXPIRE', index, math.max(redis.call('PTTL', index), expires - now(), 1))
addToIndex(index, member, expires)
return 0
