-- Add an entry if one is given, then drop the least recently used until the cache is within its limit.
-- KEYS: the ages, the sizes, the entry. ARGV: the limit, the entry's lifetime, its value.
local OVERHEAD = 400 -- bytes that Redis spends on one entry's key and its places in the ages and the sizes
local ages, sizes, name = KEYS[1], KEYS[2], KEYS[3]
local total = tonumber(redis.call('HGET', sizes, 'total') or 0)

if name then
  local size, now = #ARGV[3] + OVERHEAD, redis.call('TIME')
  redis.call('SET', name, ARGV[3], 'EX', ARGV[2])
  total = total + size - (redis.call('HGET', sizes, name) or 0)
  redis.call('HSET', sizes, name, size)
  redis.call('ZADD', ages, now[1] * 1e6 + now[2], name)
end

while total > tonumber(ARGV[1]) do
  local oldest = redis.call('ZPOPMIN', ages)[1]
  if not oldest then -- Redis has evicted the ages. The entries that they listed will expire.
    redis.call('DEL', sizes)
    return
  end
  total = total - (redis.call('HGET', sizes, oldest) or 0)
  redis.call('HDEL', sizes, oldest)
  redis.call('DEL', oldest)
end
redis.call('HSET', sizes, 'total', total)
