-- Read an entry and mark it as used. KEYS: the entry, the ages.
local entry = redis.call('GET', KEYS[1])
if entry then
  local now = redis.call('TIME')
  -- A full Redis refuses this write, and the read must still succeed.
  redis.pcall('ZADD', KEYS[2], 'XX', now[1] * 1e6 + now[2], KEYS[1])
end
return entry
