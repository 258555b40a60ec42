package extend

import (
	"bytes"
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"
)

// Values are encoded as CBOR, but walked here: the library would follow a type's tags and marshalling methods,
// which leave fields out. A struct is a map by the Go names of its fields, and a map a list of pairs in the order
// of their encoded keys. The options are constant and valid.
var (
	encoding, _ = func() (cbor.EncMode, error) {
		options := cbor.CoreDetEncOptions()
		options.NilContainers = cbor.NilContainerAsEmpty // an empty list reads like none afterwards
		return options.EncMode()
	}()
	decoding, _ = cbor.DecOptions{
		UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, MaxNestedLevels: 1000,
	}.DecMode()
)

type raw = cbor.RawMessage

func marshal[T any](value T) raw {
	encoded, err := encoding.Marshal(value)
	if err != nil {
		panic(err) // it is given only scalars, and containers of what it has returned
	}
	return encoded
}

// scalarTypes has the types that stand in for named ones, which may have marshalling methods.
var scalarTypes = [...]reflect.Type{
	reflect.Bool: reflect.TypeFor[bool](), reflect.String: reflect.TypeFor[string](),
	reflect.Float32: reflect.TypeFor[float32](), reflect.Float64: reflect.TypeFor[float64](),
	reflect.Int: reflect.TypeFor[int](), reflect.Int8: reflect.TypeFor[int8](), reflect.Int16: reflect.TypeFor[int16](),
	reflect.Int32: reflect.TypeFor[int32](), reflect.Int64: reflect.TypeFor[int64](),
	reflect.Uint: reflect.TypeFor[uint](), reflect.Uint8: reflect.TypeFor[uint8](), reflect.Uint16: reflect.TypeFor[uint16](),
	reflect.Uint32: reflect.TypeFor[uint32](), reflect.Uint64: reflect.TypeFor[uint64](),
}

// encode gives equal bytes for equal values of a type that checkSavable admits.
func encode(v reflect.Value) raw {
	switch v.Kind() {
	case reflect.Struct:
		fields := map[string]raw{}
		for field, value := range v.Fields() {
			fields[field.Name] = encode(value)
		}
		return marshal(fields)
	case reflect.Slice, reflect.Array:
		items := make([]raw, v.Len())
		for i := range items {
			items[i] = encode(v.Index(i))
		}
		return marshal(items)
	case reflect.Map:
		var pairs [][2]raw
		for key, value := range v.Seq2() {
			pairs = append(pairs, [2]raw{encode(key), encode(value)})
		}
		slices.SortFunc(pairs, func(a, b [2]raw) int { return cmp.Or(bytes.Compare(a[0], b[0]), bytes.Compare(a[1], b[1])) })
		return marshal(pairs)
	}
	return marshal(v.Convert(scalarTypes[v.Kind()]).Interface())
}

// decode reads what encode gave. A field that the bytes lack keeps its value, and one that the type lacks is dropped.
func decode(encoded raw, into reflect.Value) error {
	switch into.Kind() {
	case reflect.Struct:
		var fields map[string]raw
		err := decoding.Unmarshal(encoded, &fields)
		for field, value := range into.Fields() {
			if saved := fields[field.Name]; saved != nil {
				err = cmp.Or(err, decode(saved, value))
			}
		}
		return err
	case reflect.Slice, reflect.Array:
		var items []raw
		err := decoding.Unmarshal(encoded, &items)
		if into.Kind() == reflect.Slice {
			into.SetZero()
			into.Grow(len(items))
			into.SetLen(len(items))
		}
		for i := range min(len(items), into.Len()) {
			err = cmp.Or(err, decode(items[i], into.Index(i)))
		}
		return err
	case reflect.Map:
		var pairs [][2]raw
		err := decoding.Unmarshal(encoded, &pairs)
		into.Set(reflect.MakeMap(into.Type()))
		for _, pair := range pairs {
			key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
			err = cmp.Or(err, decode(pair[0], key), decode(pair[1], value))
			into.SetMapIndex(key, value)
		}
		return err
	}
	scalar := reflect.New(scalarTypes[into.Kind()])
	err := decoding.Unmarshal(encoded, scalar.Interface())
	into.Set(scalar.Elem().Convert(into.Type()))
	return err
}

// decodeFormat1 reads a value from a save of format 1, which the library encoded by the type's tags.
func decodeFormat1(encoded raw, into reflect.Value) error {
	clearOmitted(into)
	return decoding.Unmarshal(encoded, into.Addr().Interface())
}

// clearOmitted empties maps and slices, since decoding over them would keep some of their contents,
// and zeroes the fields that format 1 left out when they were zero.
func clearOmitted(value reflect.Value) {
	switch value.Kind() {
	case reflect.Map, reflect.Slice:
		value.SetZero()
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if strings.Contains(cmp.Or(field.Tag.Get("cbor"), field.Tag.Get("json")), ",omit") {
				inner.SetZero()
			}
			clearOmitted(inner)
		}
	case reflect.Array:
		for i := range value.Len() {
			clearOmitted(value.Index(i))
		}
	}
}
