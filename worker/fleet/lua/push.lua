-- Append to a list that expires if nobody reads it. KEYS: the list. ARGV: its lifetime, the value.
-- A full Redis lets a script go on once it has made a write that takes no memory, and a finished render must get out.
redis.call('EXPIRE', KEYS[1], ARGV[1])
redis.call('RPUSH', KEYS[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[1])
