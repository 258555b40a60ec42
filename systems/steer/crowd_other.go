//go:build !amd64 || purego

package steer

func (c *courtesy) weigh(b *Body, others []Solid) { c.weighPlain(b, others) }

func (b *Body) shareLimits(limits []limit, others []Solid, horizon float64) []limit {
	return b.shareLimitsPlain(limits, others, horizon)
}
