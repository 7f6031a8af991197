package text

// entryCost is roughly what a map entry takes beside its value's data.
const entryCost = 128

// cache keeps what was used lately within a budget. When the young generation
// holds half of the budget, the old one is dropped and the young grows old.
type cache[K comparable, V any] struct {
	budget     int
	youngCost  int
	young, old map[K]cached[K, V]
}

type cached[K comparable, V any] struct {
	key   K // as it was put: an equal key may be a slice of a much larger string
	value V
	cost  int
}

func (c *cache[K, V]) get(key K) (V, bool) {
	entry, ok := c.young[key]
	if !ok {
		if entry, ok = c.old[key]; ok {
			c.put(entry.key, entry.value, entry.cost)
		}
	}
	return entry.value, ok
}

func (c *cache[K, V]) put(key K, value V, cost int) {
	if c.young == nil || c.youngCost+cost+entryCost > c.budget/2 {
		c.old, c.young, c.youngCost = c.young, map[K]cached[K, V]{}, 0
	}
	c.young[key] = cached[K, V]{key, value, cost}
	c.youngCost += cost + entryCost
}
