package text

import "testing"

func TestCacheKeepsWhatIsUsedWithinItsBudget(t *testing.T) {
	c := cache[int, int]{budget: 100 * (entryCost + 4)}
	c.put(-1, 7, 4)
	for i := range 10000 {
		c.put(i, i, 4)
		if v, _ := c.get(-1); v != 7 {
			t.Fatalf("the entry in use was lost after %d others", i)
		}
		if n := len(c.young) + len(c.old); n > 100 {
			t.Fatalf("%d entries", n)
		}
	}
}
