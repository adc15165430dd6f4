-- This starts every script on games. Each is given the keys of a game's record
-- and of the index of all games, and then the game's id and its idle time in ms.
local record, games = KEYS[1], KEYS[2]
local id, ttl = ARGV[1], tonumber(ARGV[2])

-- Redis's clock is the only one that all replicas share.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- An index scores each game by when it expires, so it counts right without
-- being told of an expiry.
local function countLive(index)
  return redis.call('ZCOUNT', index, now(), '+inf')
end

-- The index of one client's unfinished games. Reporting a damaged header is
-- left to the reader.
local function clientIndex(header)
  local read, client = pcall(function() return 'periscope:client:' .. cjson.decode(header).client end)
  return read and client or 'periscope:client:'
end

local function addToIndex(index, expires)
  redis.call('ZADD', index, expires, id)
  if redis.call('PTTL', index) < expires - now() then
    redis.call('PEXPIREAT', index, expires)
  end
end

-- A game is given a hundredth more time than it needs, so that most loads find
-- enough left and write nothing.
local function extend()
  local expires = now() + ttl + math.floor(ttl / 100)
  redis.call('PEXPIREAT', record, expires)
  addToIndex(games, expires)
  return expires
end

local function touch()
  if redis.call('PTTL', record) >= ttl then
    return
  end
  local index = clientIndex(redis.call('LINDEX', record, 0))
  local expires = extend()
  if redis.call('ZSCORE', index, id) then
    addToIndex(index, expires)
  end
end
