-- Enter a worker in the roster. KEYS: the roster, the last environment. ARGV: its id, its entry, its environment.
-- A full Redis lets a script write once the script has deleted something, so the entry is removed first.
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('HSET', KEYS[1], ARGV[1], redis.call('TIME')[1] .. ' ' .. ARGV[2])
redis.call('SET', KEYS[2], ARGV[3])
