package slab

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestListsKeepTheirItemsApart(t *testing.T) {
	var s Slab[int]
	var got, want [50][]int
	r := rand.New(rand.NewPCG(1, 1))
	for n := range 20_000 {
		i := r.IntN(1 + r.IntN(len(got)))
		got[i], want[i] = s.Append(got[i], n), append(want[i], n)
		if fresh := s.New(); *fresh != 0 {
			t.Fatalf("New gives %d", *fresh)
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Error("the lists differ from those that append makes")
	}
}
