#include "ompl_peer.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/geometric_shape_to_BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <ompl/base/goals/GoalStates.h>
#include <ompl/base/spaces/SE2StateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

namespace ob = ompl::base;
namespace og = ompl::geometric;

// The ends may have any heading, so the planner is offered this many.
static const int HEADINGS = 8;
static const double ABOVE_FLOOR = 0.001;

static void build(fcl::BVHModel<fcl::OBBRSSd> &model, const ompl_question &question)
{
    model.beginModel();
    for (size_t i = 0; i < question.obstacle_count; i++) {
        const wbr_triangles &mesh = question.obstacles[i];
        auto corner = [&](size_t index) {
            return fcl::Vector3d(mesh.vertices + size_t{3} * mesh.indices[index]);
        };
        for (size_t t = 0; t < 3 * mesh.triangle_count; t += 3)
            model.addTriangle(corner(t), corner(t + 1), corner(t + 2));
    }
    model.endModel();
}

static std::shared_ptr<ob::SE2StateSpace> make_space(const ompl_question &question)
{
    auto space = std::make_shared<ob::SE2StateSpace>();
    ob::RealVectorBounds bounds(2);
    bounds.low = {question.area.min.x, question.area.min.y};
    bounds.high = {question.area.max.x, question.area.max.y};
    space->setBounds(bounds);
    // A fraction is of the whole extent: the area's diagonal, or half a turn.
    double radius = std::hypot(question.load.x, question.load.y) / 2;
    for (unsigned i = 0; i < 2; i++) {
        const ob::StateSpacePtr &part = space->getSubspace(i);
        part->setLongestValidSegmentFraction(question.stride / (i ? radius : 1) /
                                             part->getMaximumExtent());
    }
    return space;
}

static ob::ScopedState<ob::SE2StateSpace> pose_at(const ob::StateSpacePtr &space, wbr_vec3 point,
                                                  int heading)
{
    ob::ScopedState<ob::SE2StateSpace> pose(space);
    pose->setXY(point.x, point.y);
    pose->setYaw(2 * M_PI * heading / HEADINGS - M_PI);
    return pose;
}

void ompl_seed(uint32_t seed)
{
    ompl::msg::setLogLevel(ompl::msg::LOG_ERROR);
    ompl::RNG::setSeed(seed);
}

bool ompl_plan(const ompl_question *question)
{
    fcl::BVHModel<fcl::OBBRSSd> scene, load;
    build(scene, *question);
    fcl::generateBVHModel(load, fcl::Boxd(question->load.x, question->load.y, question->load.z),
                          fcl::Transform3d::Identity(), fcl::FinalizeModel::DO);
    double middle = question->from.z + ABOVE_FLOOR + question->load.z / 2;

    auto space = make_space(*question);
    og::SimpleSetup setup(space);
    setup.setStateValidityChecker([&](const ob::State *state) {
        const auto *pose = state->as<ob::SE2StateSpace::StateType>();
        fcl::Transform3d placed = fcl::Translation3d(pose->getX(), pose->getY(), middle) *
                                  fcl::AngleAxisd(pose->getYaw(), fcl::Vector3d::UnitZ());
        fcl::CollisionResultd result;
        return fcl::collide(&scene, fcl::Transform3d::Identity(), &load, placed,
                            fcl::CollisionRequestd(), result) == 0;
    });
    auto goals = std::make_shared<ob::GoalStates>(setup.getSpaceInformation());
    for (int i = 0; i < HEADINGS; i++) {
        setup.addStartState(pose_at(space, question->from, i));
        goals->addState(pose_at(space, question->to, i));
    }
    setup.setGoal(goals);
    setup.setPlanner(std::make_shared<og::RRTConnect>(setup.getSpaceInformation()));
    return setup.solve(question->seconds) == ob::PlannerStatus::EXACT_SOLUTION;
}
