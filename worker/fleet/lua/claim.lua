-- The worker that renders a stimulus: the one that any node has already chosen if it lives, else the one proposed.
-- KEYS: the claim. ARGV: its lifetime, the proposed worker, then every live worker.
local chosen = redis.call('GET', KEYS[1])
for i = 3, #ARGV do
  if ARGV[i] == chosen then return chosen end
end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[1])
return ARGV[2]
