-- A claim on a point, and a body against a wall.
return npc { brain = action "push" { claim = "point(x, y)", steer = velocity { 3, 0 } } }
