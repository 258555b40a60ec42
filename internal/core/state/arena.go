package state

// arena hands out zeroed slices of one length, cut from larger blocks.
type arena[T any] struct {
	rest  []T
	free  [][]T
	taken int
}

func (s *arena[T]) take(length int) []T {
	if last := len(s.free) - 1; last >= 0 {
		piece := s.free[last]
		s.free = s.free[:last]
		return piece
	}
	if len(s.rest) < length {
		s.rest = make([]T, length*min(s.taken+1, 2048))
	}
	piece := s.rest[:length:length]
	s.rest, s.taken = s.rest[length:], s.taken+1
	return piece
}

func (s *arena[T]) giveBack(piece []T) {
	clear(piece)
	s.free = append(s.free, piece)
}
