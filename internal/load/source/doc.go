// Package source is the one place that reads users' files: from the disk, from the bundled scenes,
// or from the contents that a save recorded. It imports only internal/base/problem.
//
// A path is written with slashes on every system, and keeps the spelling that the user knows,
// so that it can stand in a message as it is.
package source
