// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @notice What one agent may spend of one token with no signature. An expiry of zero means that there is none.
struct Mandate {
    uint96 perPayment;
    uint96 perDay;
    uint48 expiry;
    bool allowlistOnly;
    /// Whether the vault is paused.
    bool paused;
}

/// @notice Who holds a mandate, and for which token.
struct Grant {
    address agent;
    address token;
}

struct Payment {
    bytes32 id;
    address to;
    uint256 amount;
}

/// @notice The owner's signed word for one payment, or for a series of equal ones.
struct Approval {
    bytes32 id;
    address token;
    address payee;
    uint256 amount;
    uint48[] dueTimes;
    /// For how many seconds after a due time it can be paid.
    uint48 validFor;
    /// A series pays once for each due time, under `keccak256(abi.encode(id, due))`. Otherwise `id` pays once.
    bool series;
    uint48 epoch;
}

/// @notice The owner's signed word for many payments. The wallet shows its words; the chain gets only their hashes.
struct Sheet {
    bytes32 summaryHash;
    /// The EIP-712 hash of every row, in order, so that a call need spell out only the rows that it pays.
    bytes32[] rowHashes;
    address token;
    /// Never paid itself. Voiding it ends the rows that are left.
    bytes32 id;
    uint48 expiry;
    uint48 epoch;
}

struct Row {
    /// Its place in the sheet, from zero.
    uint256 index;
    bytes32 descriptionHash;
    address payee;
    uint256 amount;
    bytes32 id;
}

/// @notice The owner's terms for an ERC-4626 market. A price is in assets for 1e18 shares, as `convertToAssets(1e18)`.
struct Listing {
    address asset;
    /// The cap on deposits in any 24 hours. Redeeming gives none of it back.
    uint96 perDay;
    uint128 minPrice;
    uint128 maxPrice;
}

/// @notice An amount that counts against a cap, and when it stops counting.
struct Spend {
    uint256 amount;
    uint256 returnsAt;
}

struct Position {
    address market;
    Listing listing;
    uint256 shares;
    /// What redeeming the shares would bring now; zero if the market does not answer.
    uint256 value;
    Spend[] deposits;
}

struct Snapshot {
    uint256 blockNumber;
    uint256 timestamp;
    uint256 balance;
    bool paused;
    uint48 epoch;
    uint40 nonce;
    Mandate mandate;
    address[] allowlist;
    Spend[] window;
    bool[] used;
    Position[] markets;
}

/// @dev What a version 2 vault and its factory ask of a version 1 vault.
interface IPredecessor {
    function used(bytes32 id) external view returns (bool);
    function grants() external view returns (Grant[] memory);
    function status(address agent, address token, bytes32[] calldata ids) external view returns (Snapshot memory);
    function revokeMandateSigned(address agent, address token, uint256 deadline, bytes calldata signature) external;
    function withdrawSigned(address token, address to, uint256 amount, uint256 deadline, bytes calldata signature)
        external;
}

/// @dev The part of USDC that an authorisation relies on.
interface IAuthorizable {
    function name() external view returns (string memory);
    function version() external view returns (string memory);
    function authorizationState(address authorizer, bytes32 nonce) external view returns (bool);
}
