// Lets a pyramid of boxes settle.
#include <box2d/box2d.h>

#include <cstdio>

int main() {
  b2World world({0, -10});
  world.SetAllowSleeping(false);
  b2BodyDef body;
  b2PolygonShape shape;
  shape.SetAsBox(100, 1);
  world.CreateBody(&body)->CreateFixture(&shape, 0);

  body.type = b2_dynamicBody;
  shape.SetAsBox(0.5f, 0.5f);
  for (int row = 0; row < 25; ++row) {
    for (int column = row; column < 25; ++column) {
      body.position.Set(1.125f * column - 0.5625f * row, 2 + 1.25f * row);
      world.CreateBody(&body)->CreateFixture(&shape, 5);
    }
  }
  for (int step = 0; step < 600; ++step) world.Step(1.0f / 60, 8, 3);
  std::printf("%d contacts, top at %.2f\n", world.GetContactCount(), world.GetBodyList()->GetPosition().y);
}
