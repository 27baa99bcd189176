#pragma once

#include <Eigen/SparseCore>
#include <optional>
#include <vector>

namespace tilewright {

/// How much more a picture's values are than a neighbour's, as their samples together have it.
struct GainLink {
  Eigen::Index first = 0;
  std::optional<Eigen::Index> second;  ///< Unset if the neighbour's values are fixed.
  Eigen::RowVector3d difference = Eigen::RowVector3d::Zero();
  double weight = 0;  ///< The inverse variance of `difference`.
};

using SparseEntries = std::vector<Eigen::Triplet<double>>;

/// The variance of the pictures' values: what the links differ by, beyond their own errors.
double variance_behind(const std::vector<GainLink>& links);

/// The weight with which each picture's values are drawn towards 0, given their `variance` and the mean
/// `squares` of their estimates so far. A picture that stands out is drawn less. So an even map stays as it
/// is, and one bad picture in it is still corrected in full.
Eigen::VectorXd gain_priors(const std::vector<GainLink>& links, double variance,
                            const Eigen::VectorXd& squares);

/// The lower triangle of the normal equations of the links and the priors.
SparseEntries normal_entries(const std::vector<GainLink>& links, const Eigen::VectorXd& priors);

/// Solves normal equations that are given by their lower triangle.
Eigen::MatrixXd solve_normal(const SparseEntries& entries, const Eigen::MatrixXd& right_side);

/// The share of its weight that a link keeps with this residual. A link that disagrees with the ways round it
/// lies along an edge on the ground.
double trust_in(const GainLink& link, double residual);

/// Solves three values for each of `count` pictures from the links alone.
Eigen::MatrixX3d solve_network(Eigen::Index count, const std::vector<GainLink>& links);

}  // namespace tilewright
