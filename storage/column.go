package storage

import (
	"database/sql/driver"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
)

// asJSON keeps a value in a column as JSON, and a nil pointer as NULL.
type asJSON[T any] struct{ value *T }

func column[T any](value *T) asJSON[T] { return asJSON[T]{value} }

func (c asJSON[T]) Value() (driver.Value, error) {
	if c.value == nil {
		return nil, nil
	}
	data, err := json.Marshal(c.value, json.OmitZeroStructFields(true), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return string(data), err
}

func (c asJSON[T]) Scan(source any) error {
	*c.value = *new(T)
	if source == nil {
		return nil
	}
	return json.Unmarshal(fmt.Append(nil, source), c.value)
}
