-- Puts a game in the lists named in ARGV[5] onwards, and takes it out of any other. With none, it forgets the game.
-- A row is "LIST:POSITION:ID". byGame maps each id to its stage and its rows, and 'last' to the last position.
local rows, byGame, reminders = KEYS[1], KEYS[2], KEYS[3]
local id, stage, checkAt, reminder = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]

local known = redis.call('HGET', byGame, id)
known = known and cjson.decode(known) or {stage = 0, rows = {}}
local forget = #ARGV == 4
local kept = {}

if forget then
  redis.call('HDEL', byGame, id)
  redis.call('ZREM', reminders, id)
  if redis.call('HLEN', byGame) == 1 then
    redis.call('HDEL', byGame, 'last')
  end
elseif stage < known.stage then
  -- Another server has already listed a later version.
  kept = known.rows
else
  local time = redis.call('TIME')
  local last = tonumber(redis.call('HGET', byGame, 'last') or 0)
  local position = string.format('%016.0f', math.max(last + 1, time[1] * 1000000 + time[2]))
  for i = 5, #ARGV do
    local list = ARGV[i]
    kept[list] = known.rows[list] or list .. ':' .. position .. ':' .. id
    redis.call('ZADD', rows, 0, kept[list])
  end
  redis.call('HSET', byGame, id, cjson.encode({stage = stage, rows = kept}), 'last', position)
  redis.call('ZADD', reminders, checkAt, id)
end

for list, row in pairs(known.rows) do
  if not kept[list] then
    redis.call('ZREM', rows, row)
  end
end
redis.call('ZREM', reminders, reminder)
return 0
