-- The last environment, then the entry of each worker that is connected and has announced itself lately.
-- KEYS: the roster, the last environment. ARGV: the prefix of the queues, seconds to lapse, seconds to be forgotten.
local now, fields = redis.call('TIME')[1], redis.call('HGETALL', KEYS[1])
local found = { redis.call('GET', KEYS[2]) or '' }
for i = 1, #fields, 2 do
  local queue = ARGV[1] .. fields[i]
  local seen, entry = string.match(fields[i + 1], '^(%d+) (.*)$')
  if not seen or now - seen > tonumber(ARGV[3]) then
    redis.call('HDEL', KEYS[1], fields[i])
    redis.call('DEL', queue)
  elseif now - seen <= tonumber(ARGV[2]) and redis.call('PUBSUB', 'NUMSUB', queue)[2] > 0 then
    table.insert(found, entry)
  end
end
return found
