#include "crop/balance/exposure_fit.hpp"

#include <Eigen/SparseCholesky>

#include "core/statistics.hpp"

namespace tilewright {
namespace {

/// The weights and thresholds of the exposure fit. A pair of textured screenshots has a weight of 1.
struct ExposureFitSettings {
  double full_pair_information = 1e6;  ///< The sum of inverse variances at which a pair's weight reaches 1.
  /// Draws each gain towards 0, so that differences over more than about 16 tiles stay as they were shot.
  double gain_prior = 1.0 / 256;
  /// Draws each of the vignette's weights towards 0. The two slopes are held hard, since a slope across a few
  /// screenshots is chance in their gains.
  std::array<double, 4> vignette_prior{1e-4, 1e-3, 2e4 * gain_prior, 2e4 * gain_prior};
  double clear_slope = 0.002;  ///< A slope that reaches this despite its prior is real, and the prior fades.
  int iterations = 6;          ///< Of reweighted least squares.
  double outlier_deviations = 2;  ///< A sample this far from its pair's median has half its weight.
  double max_correction = 2;      ///< The limit on a gain and on a weight of the vignette.
  double feather_deviations =
      2.5;                      ///< Feathering starts at a residual this large, and is whole at twice that.
  double max_feathered = 0.15;  ///< The limit on a feathered residual.
};
constexpr ExposureFitSettings exposure_fit;

using Terms = Eigen::Vector4d;

class ExposureFit {
 public:
  ExposureFit(std::size_t unknown, const std::vector<ExposurePair>& pairs, const Vignette& vignette,
              bool is_vignette_unknown)
      : pairs_(pairs),
        shots_(static_cast<Eigen::Index>(unknown)),
        fits_vignette_(is_vignette_unknown),
        values_(Eigen::VectorXd::Zero(shots_ + 4)) {
    values_.tail<4>() = Terms(vignette.weights.data());
    for (int round = 0; round < exposure_fit.iterations; ++round) improve(/*is_robust=*/round > 0);
  }

  [[nodiscard]] Vignette vignette() const {
    Vignette found;
    for (std::size_t i = 0; i < found.weights.size(); ++i)
      found.weights.at(i) = stored(values_[shots_ + static_cast<Eigen::Index>(i)]);
    return found;
  }

  [[nodiscard]] std::vector<ExposureCorrection> corrections() const {
    std::vector<ExposureCorrection> corrections;
    for (const double gain : values_.head(shots_)) corrections.push_back({.gain = stored(gain)});
    for (const ExposurePair& pair : pairs_) {
      for (const ExposureSample& sample : pair.samples) {
        if (sample.seam_part >= 0) feather_residual(pair, sample, corrections);
      }
    }
    return corrections;
  }

 private:
  static double stored(double exposure) {
    return rounded_to(std::clamp(exposure, -exposure_fit.max_correction, exposure_fit.max_correction), 4);
  }

  static ExposureCorrection::Edge edge_towards(cv::Point direction) {
    return ExposureCorrection::edge_towards(direction.x, direction.y);
  }

  static Terms terms_of(const ExposurePair& pair, const ExposureSample& sample) {
    const auto at = [](cv::Point2f place) { return Terms(Vignette::terms(place.x, place.y).data()); };
    return pair.second || pair.known_gain ? Terms(at(sample.in_first) - at(sample.in_second))
                                          : at(sample.in_first);
  }

  [[nodiscard]] double gain_of(std::size_t shot) const { return values_[static_cast<Eigen::Index>(shot)]; }

  [[nodiscard]] double residual(const ExposurePair& pair, const ExposureSample& sample) const {
    const double other = pair.second ? gain_of(*pair.second) : pair.known_gain.value_or(0);
    return sample.difference - (gain_of(pair.first) - other + terms_of(pair, sample).dot(values_.tail<4>()));
  }

  /// Shares a significant residual between the two tiles at a seam. A neighbour that is already made takes
  /// none of it.
  void feather_residual(const ExposurePair& pair, const ExposureSample& sample,
                        std::vector<ExposureCorrection>& corrections) const {
    const double left = residual(pair, sample);
    const double confidence =
        std::clamp(std::abs(left) / sample.deviation / exposure_fit.feather_deviations - 1, 0.0, 1.0);
    const double share =
        std::clamp(left * confidence, -exposure_fit.max_feathered, exposure_fit.max_feathered) /
        (pair.second ? 2 : 1);
    const auto part = static_cast<std::size_t>(sample.seam_part);
    corrections[pair.first].edges.at(edge_towards(pair.direction)).at(part) = rounded_to(share, 3);
    if (pair.second)
      corrections[*pair.second].edges.at(edge_towards(-pair.direction)).at(part) = rounded_to(-share, 3);
  }

  /// A pair's normal equations, in the difference of its gains and the vignette's weights.
  struct PairSums {
    Eigen::Matrix<double, 5, 5> normal = Eigen::Matrix<double, 5, 5>::Zero();
    Eigen::Matrix<double, 5, 1> right_side = Eigen::Matrix<double, 5, 1>::Zero();
  };

  [[nodiscard]] PairSums sums_of(const ExposurePair& pair, bool is_robust) const {
    // Outliers are judged within their pair, so that a screenshot whose gain is still far out keeps its
    // samples.
    std::vector<double> residuals;
    for (const ExposureSample& sample : pair.samples) residuals.push_back(residual(pair, sample));
    const double middle = median(residuals);
    PairSums sums;
    for (std::size_t i = 0; i < pair.samples.size(); ++i) {
      const double deviation = pair.samples[i].deviation;
      const double outlying =
          is_robust ? (residuals[i] - middle) / (exposure_fit.outlier_deviations * deviation) : 0;
      const double weight = 1 / (deviation * deviation * (1 + outlying * outlying));
      Eigen::Matrix<double, 5, 1> slope;
      slope << 1, (fits_vignette_ ? terms_of(pair, pair.samples[i]) : Terms::Zero());
      sums.normal += weight * slope * slope.transpose();
      sums.right_side += weight * residuals[i] * slope;
    }
    const double unit = std::max(exposure_fit.full_pair_information, sums.normal(0, 0));
    return {sums.normal / unit, sums.right_side / unit};
  }

  /// The weight with which an unknown is drawn towards 0.
  [[nodiscard]] double prior_weight(Eigen::Index unknown) const {
    if (unknown < shots_) return exposure_fit.gain_prior;
    const auto term = static_cast<std::size_t>(unknown - shots_);
    const double clearness = term >= 2 ? values_[unknown] / exposure_fit.clear_slope : 0;
    return exposure_fit.vignette_prior.at(term) / (1 + clearness * clearness);
  }

  void improve(bool is_robust) {
    std::vector<Eigen::Triplet<double, Eigen::Index>> entries;
    Eigen::VectorXd right_side(values_.size());
    for (Eigen::Index i = 0; i < values_.size(); ++i) {
      const double weight = prior_weight(i);
      entries.emplace_back(i, i, weight);
      right_side[i] = i < shots_ || fits_vignette_ ? -weight * values_[i] : 0;
    }
    for (const ExposurePair& pair : pairs_) {
      const PairSums sums = sums_of(pair, is_robust);
      struct Unknown {
        Eigen::Index index;
        Eigen::Index in_sums;
        double sign;
      };
      std::vector<Unknown> unknowns{{static_cast<Eigen::Index>(pair.first), 0, 1}};
      if (pair.second) unknowns.push_back({static_cast<Eigen::Index>(*pair.second), 0, -1});
      for (Eigen::Index term = 0; term < 4; ++term) unknowns.push_back({shots_ + term, 1 + term, 1});
      for (const Unknown& a : unknowns) {
        right_side[a.index] += a.sign * sums.right_side[a.in_sums];
        for (const Unknown& b : unknowns) {
          if (b.index <= a.index)
            entries.emplace_back(a.index, b.index, a.sign * b.sign * sums.normal(a.in_sums, b.in_sums));
        }
      }
    }
    Eigen::SparseMatrix<double> normal(values_.size(), values_.size());
    normal.setFromTriplets(entries.begin(), entries.end());
    values_ += Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(normal).solve(right_side);
  }

  const std::vector<ExposurePair>& pairs_;
  Eigen::Index shots_;
  bool fits_vignette_;
  Eigen::VectorXd values_;  ///< The gains, then the vignette's weights.
};

}  // namespace

std::vector<ExposureCorrection> fit_exposure(std::size_t unknown, const std::vector<ExposurePair>& pairs,
                                             Vignette& vignette, bool is_vignette_unknown) {
  const ExposureFit fit(unknown, pairs, vignette, is_vignette_unknown);
  vignette = fit.vignette();
  return fit.corrections();
}

}  // namespace tilewright
