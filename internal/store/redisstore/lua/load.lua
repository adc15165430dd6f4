-- The caller has cached `known` lines, ending with `last`. Returns how many lines were skipped, the new
-- expiry or '', and the remaining lines. It skips none if the record does not start with the cached ones.
local record, ttl, known, last = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local slack = tonumber(ARGV[4])

if redis.call('EXISTS', record) == 0 then
  return {}
end
if known > 0 and redis.call('LINDEX', record, known - 1) ~= last then
  known = 0
end
local reply = redis.call('LRANGE', record, known, -1)
table.insert(reply, 1, ttl > 0 and redis.call('PTTL', record) < ttl and expireIn(record, ttl + slack) or '')
table.insert(reply, 1, tostring(known))
return reply
