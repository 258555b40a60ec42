package vm

// Sort is a quicksort that makes the comparisons that Lua 5.1 makes, so that ties end up as they do there.
// If the order contradicts itself it may call fail, which must not return.
func Sort[T any](items []T, before func(a, b T) bool, fail func()) {
	q := sorter[T]{items, before, fail}
	q.sort(0, len(items)-1)
}

type sorter[T any] struct {
	items  []T
	before func(a, b T) bool
	fail   func()
}

func (q *sorter[T]) swap(i, j int) { q.items[i], q.items[j] = q.items[j], q.items[i] }

// arrange puts two items in order, and reports whether they were not.
func (q *sorter[T]) arrange(i, j int) bool {
	wrong := q.before(q.items[j], q.items[i])
	if wrong {
		q.swap(i, j)
	}
	return wrong
}

func (q *sorter[T]) sort(low, high int) {
	for low < high {
		q.arrange(low, high)
		if high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if !q.arrange(low, middle) {
			q.arrange(middle, high)
		}
		if high-low == 2 {
			return
		}
		// Recursing only into the smaller part keeps the depth logarithmic.
		if split := q.partition(low, middle, high); split-low < high-split {
			q.sort(low, split-1)
			low = split + 1
		} else {
			q.sort(split+1, high)
			high = split - 1
		}
	}
}

// partition puts the item at middle in its final place, and returns that place.
func (q *sorter[T]) partition(low, middle, high int) int {
	pivot := q.items[middle]
	q.swap(middle, high-1)
	for up, down := low+1, high-2; ; up, down = up+1, down-1 {
		for q.before(q.item(up), pivot) {
			up++
		}
		for q.before(pivot, q.item(down)) {
			down--
		}
		if down < up {
			q.swap(high-1, up)
			return up
		}
		q.swap(up, down)
	}
}

// item is out of range only if the order contradicts itself.
func (q *sorter[T]) item(i int) T {
	if i < 0 || i >= len(q.items) {
		q.fail()
	}
	return q.items[i]
}
