-- Counts and sorts invented words, and sieves primes through a coroutine.
local counts, state = {}, 1
for _ = 1, 600000 do
  state = (state * 1103515245 + 12345) % 2147483648
  local word = string.format("%x", state >> 14):gsub("%d", "o")
  counts[word] = (counts[word] or 0) + 1
end
local words = {}
for word in pairs(counts) do words[#words + 1] = word end
table.sort(words, function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end)
print(#words, table.concat(words, " ", 1, 5))

local primes = coroutine.wrap(function()
  local composite, limit = {}, 2000000
  for n = 2, limit do
    if not composite[n] then
      coroutine.yield(n)
      for multiple = n * n, limit, n do composite[multiple] = true end
    end
  end
end)
local sum = 0.0
for prime in primes do sum = sum + math.sqrt(prime) end
print(sum)
