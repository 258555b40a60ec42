// Package systems holds the systems that make up a tick, one to a file; order.go lists them.
// The fields of a system are the resources that it uses, and its comment names the components that it reads and writes.
// Whatever evaluates a script's expressions also reads what package agent's questions do, and may queue its commands.
package systems
