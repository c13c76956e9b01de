// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {IERC4626} from "@openzeppelin/contracts/interfaces/IERC4626.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {Assets} from "./Assets.sol";
import {Messages} from "./Messages.sol";
import {Tally} from "./Tally.sol";
import {
    Approval,
    Grant,
    IAuthorizable,
    IPredecessor,
    Listing,
    Mandate,
    Payment,
    Position,
    Row,
    Sheet,
    Snapshot,
    Spend
} from "./Types.sol";

/// @title Bursar vault, version 2
/// @notice One owner's tokens, which agents spend within mandates. It has no admin, upgrade or arbitrary call.
/// A deposit is a plain token transfer. Every action of an agent has an id, and an id acts once, whatever the action.
/// @dev Assumes of a token that a transfer takes exactly its amount from the vault, and a failed one takes nothing.
contract Vault2 {
    using EnumerableSet for EnumerableSet.AddressSet;

    /// @dev A mandate as it is stored, in one slot.
    struct Terms {
        uint96 perPayment;
        uint96 perDay;
        uint48 expiry;
        bool allowlistOnly;
        /// True while the vault is not paused and has no predecessor, which saves a payment from reading either.
        bool shortcut;
    }

    /// @dev What each payment of a batch is held to.
    struct Limits {
        address token;
        address predecessor;
        uint256 perPayment;
        uint256 room;
        bool allowlistOnly;
    }

    struct Authorization {
        address token;
        uint48 validBefore;
        uint48 epoch;
        address payee;
        uint96 amount;
        /// Whose mandate was charged; zero if the owner approved it.
        address agent;
    }

    /// @notice The most seconds for which an authorisation can be valid.
    uint256 public constant MAX_VALIDITY = 15 minutes;
    /// @notice The most rows that a sheet can have.
    uint256 public constant MAX_ROWS = 200;
    /// The most gas that one row's transfer gets, so that none can starve the rest.
    uint256 private constant ROW_GAS = 200_000;
    uint256 private constant PRICE_UNIT = 1e18;
    /// A loss of up to this many atomic units is a market's rounding, not a fee.
    uint256 private constant ROUNDING = 10;

    address private immutable FACTORY = msg.sender;

    address public owner;
    /// @notice Rises with every revocation, which ends all approvals, sheets and authorisations made before it.
    uint48 public epoch;
    /// @notice What the next signed form must name. Whatever the owner does raises it, signed or sent directly.
    uint40 public nonce;

    /// @notice The owner's version 1 vault, if there was one when this was made. An id used there is used here.
    address public predecessor;
    /// @notice While true, no agent moves anything.
    bool public paused;
    /// Whether approvals that were signed for the predecessor hold here: from a move until the next revocation.
    bool private _takesOldApprovals;

    mapping(address agent => mapping(address token => Terms)) private _terms;
    /// One for each token, shared by all agents, so that no new or edited mandate resets it.
    mapping(address token => Tally) private _spending;
    /// A whole word each, so that marking one needs no read first.
    mapping(bytes32 id => uint256) private _used;
    mapping(bytes32 id => Authorization) private _authorizations;
    mapping(bytes32 digest => bytes32 id) private _idOf;
    mapping(address market => Listing) private _listings;
    mapping(address market => Tally) private _deposits;
    Grant[] private _grants;
    EnumerableSet.AddressSet private _allowlist;
    EnumerableSet.AddressSet private _markets;

    bool private transient _locked;

    event Inherited(address indexed predecessor, uint48 epoch);
    event Withdrawn(address indexed token, address indexed to, uint256 amount);
    event MandateSet(
        address indexed agent,
        address indexed token,
        uint256 perPayment,
        uint256 perDay,
        uint256 expiry,
        bool allowlistOnly
    );
    event MandateRevoked(address indexed agent, address indexed token, uint48 epoch);
    event AllowlistSet(address indexed payee, bool allowed);
    event Paused(address indexed by);
    event Unpaused();
    event Voided(bytes32 indexed id);
    /// @param approved Whether the owner's signature paid it, rather than the mandate.
    event Paid(bytes32 indexed id, address token, address indexed payee, uint256 amount, bool approved);
    /// @param reason One of this contract's errors, encoded as it is in a revert.
    event PayFailed(bytes32 indexed id, address token, address indexed payee, uint256 amount, bytes reason);
    event Authorized(
        bytes32 indexed id, address token, address indexed payee, uint256 amount, uint256 validBefore, bool approved
    );
    event Released(bytes32 indexed id, address token, uint256 amount);
    event MarketListed(address indexed market, address asset, uint256 minPrice, uint256 maxPrice, uint256 perDay);
    event MarketUnlisted(address indexed market);
    /// @param fee What was charged to the mandate.
    event Allocated(bytes32 indexed id, address indexed market, uint256 amount, uint256 shares, uint256 fee);
    /// @param id Zero when the owner redeemed.
    event Redeemed(bytes32 indexed id, address indexed market, uint256 amount, uint256 shares, uint256 fee);

    error NotFactory(address caller);
    error NotOwner(address caller);
    error NotAgent(address agent);
    error MandateExpired(uint256 expiry);
    error VaultPaused();
    error ReentrancyGuardReentrantCall();
    error IdUsed(bytes32 id);
    error InvalidPayee(address payee);
    error ZeroAmount();
    error OverPerPayment(uint256 amount, uint256 cap);
    error OverPerDay(uint256 amount, uint256 room);
    error PayeeNotAllowed(address payee);
    error TransferFailed(address payee, uint256 amount);
    error InvalidSignature(address owner);
    error SignatureExpired(uint256 deadline);
    error NotDue(uint256 due);
    error ApprovalExpired(uint256 expiry);
    error ApprovalRevoked(uint48 signedIn, uint48 epoch);
    error TooManyRows(uint256 rows);
    error RowNotInSheet(uint256 index);
    error InvalidValidity(uint256 validBefore);
    error InvalidId();
    error NotReleasable(bytes32 id);
    error MarketNotListed(address market);
    error OverDepositCap(uint256 amount, uint256 room);
    error PriceOutOfBounds(uint256 price);

    modifier onlyAtCreation() {
        _checkCreation();
        _;
    }

    modifier onlyOwner() {
        _actAsOwner();
        _;
    }

    modifier nonReentrant() {
        _lock();
        _;
        _locked = false;
    }

    // Creation. The factory makes these calls as it makes the clone, `initialize` last, and can make none after it.

    /// @dev Takes over the pause, epoch, allowlist and markets of the owner's version 1 vault.
    function inherit(address predecessor_, Snapshot calldata old) external onlyAtCreation {
        predecessor = predecessor_;
        epoch = old.epoch;
        emit Inherited(predecessor_, epoch);
        if (old.paused) _pause(predecessor_);
        _setAllowed(old.allowlist, true);
        Position[] calldata markets = old.markets;
        for (uint256 i; i < markets.length; ++i) {
            Position calldata position = markets[i];
            _list(position.market, position.listing);
            _deposits[position.market].restore(position.deposits);
        }
    }

    /// @dev Takes over what counts against a token's cap, and a mandate for it if there is one, even an expired one.
    function inheritMandate(address agent, address token, Mandate calldata old, Spend[] calldata window)
        external
        onlyAtCreation
    {
        _spending[token].restore(window);
        if (old.expiry == 0) return;
        _grant(agent, token, old.perPayment, old.perDay, old.expiry, old.allowlistOnly);
        // The factory goes on to revoke this mandate in the predecessor, which can then never pay them as well.
        _takesOldApprovals = true;
    }

    /// @dev With a zero `agent` it gives no mandate.
    function initialize(
        address owner_,
        address agent,
        address token,
        uint256 perPayment,
        uint256 perDay,
        uint256 expiry
    ) external onlyAtCreation {
        owner = owner_;
        if (agent != address(0)) _setMandate(agent, token, perPayment, perDay, expiry, false);
    }

    function _checkCreation() private view {
        require(msg.sender == FACTORY && owner == address(0), NotFactory(msg.sender));
    }

    // Payments that an agent makes alone, within its mandate.

    /// @dev All state is written before the transfer, so it only has to stay out of other calls, not lock them out.
    function pay(bytes32 id, address token, address to, uint256 amount) external {
        require(!_locked, ReentrancyGuardReentrantCall());
        _admit(id, token, to, amount).charge(amount);
        emit Paid(id, token, to, amount, false);
        Assets.send(token, to, amount);
    }

    /// @notice Pays in order. A payment that fails uses neither its id nor allowance, and the rest go on.
    /// @dev Reverts as a whole only if the caller may not pay at all. State follows the transfers here, which
    /// is safe because nothing else that moves an agent's money can run meanwhile.
    function payBatch(address token, Payment[] calldata payments) external nonReentrant {
        (uint256 perPayment, uint256 perDay, bool allowlistOnly, address old) = _liveTerms(token);
        uint256 room = _spending[token].slide(perDay);
        Limits memory limits = Limits(token, old, perPayment, room, allowlistOnly);
        _payAll(limits, payments);
        _spending[token].charge(room - limits.room);
    }

    function _payAll(Limits memory limits, Payment[] calldata payments) private {
        for (uint256 i; i < payments.length; ++i) {
            Payment calldata payment = payments[i];
            (bytes32 id, address to, uint256 amount) = (payment.id, payment.to, payment.amount);
            if (_tryPay(_refusal(limits, id, to, amount), id, limits.token, to, amount, false)) limits.room -= amount;
        }
    }

    /// @dev Checks a payment against the caller's mandate and uses its id. The caller charges the tally.
    function _admit(bytes32 id, address token, address to, uint256 amount) private returns (Tally storage tally) {
        (uint256 perPayment, uint256 perDay, bool allowlistOnly, address old) = _liveTerms(token);
        tally = _spending[token];
        uint256 room = tally.slide(perDay);
        _use(old, id);
        require(_canReceive(token, to), InvalidPayee(to));
        require(amount != 0, ZeroAmount());
        require(amount <= perPayment, OverPerPayment(amount, perPayment));
        require(amount <= room, OverPerDay(amount, room));
        require(!allowlistOnly || _allowlist.contains(to), PayeeNotAllowed(to));
    }

    /// @dev The caller's mandate for `token`, provided that the caller may act on it now, and the predecessor.
    function _liveTerms(address token)
        private
        view
        returns (uint256 perPayment, uint256 perDay, bool allowlistOnly, address old)
    {
        Terms storage terms = _terms[msg.sender][token];
        (perPayment, perDay, allowlistOnly) = (terms.perPayment, terms.perDay, terms.allowlistOnly);
        (uint256 expiry, bool shortcut) = (terms.expiry, terms.shortcut);
        if (block.timestamp >= expiry) {
            require(expiry != 0, NotAgent(msg.sender));
            revert MandateExpired(expiry);
        }
        if (!shortcut) {
            require(!paused, VaultPaused());
            old = predecessor;
        }
    }

    /// @dev The checks of `_admit`, for one payment of many: the error that refuses it, or nothing.
    function _refusal(Limits memory limits, bytes32 id, address to, uint256 amount)
        private
        view
        returns (bytes memory none)
    {
        if (_isUsed(limits.predecessor, id)) return abi.encodeWithSelector(IdUsed.selector, id);
        if (!_canReceive(limits.token, to)) return abi.encodeWithSelector(InvalidPayee.selector, to);
        if (amount == 0) return abi.encodeWithSelector(ZeroAmount.selector);
        if (amount > limits.perPayment) {
            return abi.encodeWithSelector(OverPerPayment.selector, amount, limits.perPayment);
        }
        if (amount > limits.room) return abi.encodeWithSelector(OverPerDay.selector, amount, limits.room);
        if (limits.allowlistOnly && !_allowlist.contains(to)) {
            return abi.encodeWithSelector(PayeeNotAllowed.selector, to);
        }
        return none;
    }

    /// @dev Makes one payment of many unless there is a `refusal`, and tells by an event what became of it.
    function _tryPay(bytes memory refusal, bytes32 id, address token, address to, uint256 amount, bool approved)
        private
        returns (bool paid)
    {
        if (refusal.length == 0) {
            if (Assets.trySend(token, to, amount, approved ? ROW_GAS : type(uint256).max)) {
                _used[id] = 1;
                emit Paid(id, token, to, amount, approved);
                return true;
            }
            refusal = abi.encodeWithSelector(TransferFailed.selector, to, amount);
        }
        emit PayFailed(id, token, to, amount, refusal);
        return false;
    }

    // Payments that the owner signed and an agent delivers, even an expired one. They are outside the mandate.

    /// @notice Pays the run that is due at `approval.dueTimes[index]`.
    function payApproved(Approval calldata approval, uint256 index, bytes calldata signature) external nonReentrant {
        (bytes32 id, address token, address payee) = _admitApproved(approval, index, signature);
        emit Paid(id, token, payee, approval.amount, true);
        Assets.send(token, payee, approval.amount);
    }

    /// @notice Pays any of a sheet's rows. One that fails keeps its id unused, and the rest go on. The same signature
    /// serves for further calls until the sheet expires, so a long sheet is paid in parts.
    function paySheet(Sheet calldata sheet, Row[] calldata rows, bytes calldata signature) external nonReentrant {
        address token = sheet.token;
        _checkDelivery(token, sheet.epoch);
        require(sheet.rowHashes.length <= MAX_ROWS, TooManyRows(sheet.rowHashes.length));
        require(block.timestamp < sheet.expiry, ApprovalExpired(sheet.expiry));
        _checkSigned(Messages.hash(sheet), signature);
        require(!used(sheet.id), IdUsed(sheet.id));
        _payRows(token, sheet.rowHashes, rows);
    }

    function _payRows(address token, bytes32[] calldata signed, Row[] calldata rows) private {
        (address old, address[] memory markets) = (predecessor, _markets.values());
        for (uint256 i; i < rows.length; ++i) {
            Row calldata row = rows[i];
            require(row.index < signed.length && signed[row.index] == Messages.hash(row), RowNotInSheet(row.index));
            _payRow(old, markets, token, row.id, row.payee, row.amount);
        }
    }

    /// @param markets Those that are listed, which costs less to search than storage does to ask about each payee.
    function _payRow(address old, address[] memory markets, address token, bytes32 id, address to, uint256 amount)
        private
    {
        bool canReceive = _canReceive(token, to);
        for (uint256 i; i < markets.length; ++i) {
            if (markets[i] == to) canReceive = false;
        }
        bytes memory refusal;
        if (_isUsed(old, id)) refusal = abi.encodeWithSelector(IdUsed.selector, id);
        else if (!canReceive) refusal = abi.encodeWithSelector(InvalidPayee.selector, to);
        else if (amount == 0) refusal = abi.encodeWithSelector(ZeroAmount.selector);
        _tryPay(refusal, id, token, to, amount, true);
    }

    /// @dev Checks an approval, and uses the id of its run.
    function _admitApproved(Approval calldata approval, uint256 index, bytes calldata signature)
        private
        returns (bytes32 id, address token, address payee)
    {
        (id, token, payee) = (approval.id, approval.token, approval.payee);
        _checkDelivery(token, approval.epoch);
        // Tokens that are sent to a market, rather than deposited, buy no shares and are lost.
        require(_canReceive(token, payee) && !_isListed(payee), InvalidPayee(payee));

        uint256 due = approval.dueTimes[index];
        require(block.timestamp >= due, NotDue(due));
        require(block.timestamp < due + approval.validFor, ApprovalExpired(due + approval.validFor));
        bytes32 message = Messages.hash(approval);
        if (!_isInherited(message, signature)) _checkSigned(message, signature);

        if (approval.series) {
            require(!used(id), IdUsed(id));
            id = keccak256(abi.encode(id, due));
        }
        _use(predecessor, id);
    }

    function _checkDelivery(address token, uint48 signedIn) private view {
        require(_terms[msg.sender][token].expiry != 0, NotAgent(msg.sender));
        require(!paused, VaultPaused());
        require(signedIn == epoch, ApprovalRevoked(signedIn, epoch));
    }

    function _isInherited(bytes32 approval, bytes calldata signature) private view returns (bool) {
        return _takesOldApprovals && Messages.isSigned(owner, predecessor, approval, signature);
    }

    function _checkSigned(bytes32 message, bytes calldata signature) private view {
        require(Messages.isSigned(owner, address(this), message, signature), InvalidSignature(owner));
    }

    // EIP-3009 transfers with the vault as payer, as x402 uses them. The token asks the vault whether it signed, and
    // that question can change nothing; so the exact transfer is charged and recorded beforehand.

    /// @notice Charges the mandate for a transfer that anyone may then settle with the token, with `id` as its nonce.
    /// @dev It is charged to the last second at which it can settle, so that settling late cannot beat the cap.
    function authorize(bytes32 id, address token, address to, uint256 amount, uint256 validAfter, uint256 validBefore)
        external
        nonReentrant
    {
        _admit(id, token, to, amount);
        _record(id, token, to, amount, validAfter, validBefore, msg.sender);
        _spending[token].reserve(amount, validBefore - 1);
    }

    /// @notice The same for a transfer that the owner approved, which is outside the mandate.
    function authorizeApproved(
        Approval calldata approval,
        uint256 index,
        bytes calldata signature,
        uint256 validAfter,
        uint256 validBefore
    ) external nonReentrant {
        (bytes32 id, address token, address payee) = _admitApproved(approval, index, signature);
        _record(id, token, payee, approval.amount, validAfter, validBefore, address(0));
    }

    /// @notice Gives back the allowance of an authorisation that expired unsettled. Its id stays used.
    /// @dev Anyone may call it: the money provably never left, and now never can.
    function release(bytes32 id) external nonReentrant {
        Authorization storage held = _authorizations[id];
        (address token, uint256 amount, uint256 validBefore) = (held.token, held.amount, held.validBefore);
        require(
            validBefore != 0 && block.timestamp >= validBefore
                && !IAuthorizable(token).authorizationState(address(this), id),
            NotReleasable(id)
        );
        if (held.agent != address(0)) _spending[token].refund(amount, validBefore - 1);
        delete _authorizations[id];
        emit Released(id, token, amount);
    }

    /// @notice Vouches for a recorded transfer while the vault would still make it. The signature is not read.
    function isValidSignature(bytes32 digest, bytes calldata) external view returns (bytes4) {
        return _stands(_authorizations[_idOf[digest]]) ? IERC1271.isValidSignature.selector : bytes4(0xffffffff);
    }

    function _stands(Authorization storage held) private view returns (bool) {
        if (paused || held.epoch != epoch || block.timestamp >= held.validBefore) return false;
        if (held.agent == address(0)) return true;
        Terms storage terms = _terms[held.agent][held.token];
        return block.timestamp < terms.expiry && (!terms.allowlistOnly || _allowlist.contains(held.payee));
    }

    function _record(
        bytes32 id,
        address token,
        address to,
        uint256 amount,
        uint256 validAfter,
        uint256 validBefore,
        address agent
    ) private {
        // Every digest that was never recorded maps to the zero id, so that one must never stand.
        require(id != 0, InvalidId());
        require(
            block.timestamp < validBefore && validBefore <= block.timestamp + MAX_VALIDITY, InvalidValidity(validBefore)
        );
        _authorizations[id] =
            Authorization(token, SafeCast.toUint48(validBefore), epoch, to, SafeCast.toUint96(amount), agent);
        _idOf[Messages.transferDigest(token, to, amount, validAfter, validBefore, id)] = id;
        emit Authorized(id, token, to, amount, validBefore, agent == address(0));
    }

    // Markets that the owner listed. Shares and proceeds only ever go to the vault. What a trade loses to fees counts
    // against the mandate, so going in and out of a market cannot burn more than the agent could have spent.

    function allocate(bytes32 id, address market, uint256 amount) external nonReentrant {
        (Listing storage listing, uint256 cap) = _admitTrade(id, market, amount);
        uint256 room = _deposits[market].slide(listing.perDay);
        require(amount <= room, OverDepositCap(amount, room));
        _deposits[market].charge(amount);

        uint256 shares = Assets.deposit(market, listing.asset, amount);
        _checkPrice(amount, shares, listing.minPrice, listing.maxPrice);
        uint256 fee = _chargeLoss(listing.asset, cap, amount, IERC4626(market).convertToAssets(shares));
        emit Allocated(id, market, amount, shares, fee);
    }

    /// @notice Brings `amount` of the asset back, or everything if the position is worth no more than that.
    function redeem(bytes32 id, address market, uint256 amount) external nonReentrant {
        (Listing storage listing, uint256 cap) = _admitTrade(id, market, amount);
        uint256 held = Assets.balance(market);
        uint256 worth = IERC4626(market).convertToAssets(held);
        (uint256 assets, uint256 shares) = Assets.redeem(market, listing.asset, amount);
        _checkPrice(assets, shares, listing.minPrice, type(uint256).max);
        // Valued at the price before the trade: a fee that stays in the market raises the price after it.
        uint256 fee = _chargeLoss(listing.asset, cap, worth * shares / held, assets);
        emit Redeemed(id, market, assets, shares, fee);
    }

    function _admitTrade(bytes32 id, address market, uint256 amount)
        private
        returns (Listing storage listing, uint256 cap)
    {
        require(_isListed(market), MarketNotListed(market));
        listing = _listings[market];
        (, cap,,) = _liveTerms(listing.asset);
        require(amount != 0, ZeroAmount());
        _use(predecessor, id);
    }

    function _checkPrice(uint256 assets, uint256 shares, uint256 least, uint256 most) private pure {
        require(shares != 0, ZeroAmount());
        uint256 price = assets * PRICE_UNIT / shares;
        require(least <= price && price <= most, PriceOutOfBounds(price));
    }

    function _chargeLoss(address asset, uint256 cap, uint256 given, uint256 received) private returns (uint256 fee) {
        if (given <= received + ROUNDING) return 0;
        fee = given - received;
        uint256 room = _spending[asset].slide(cap);
        require(fee <= room, OverPerDay(fee, room));
        _spending[asset].charge(fee);
    }

    // Stopping, which is open to the owner and to agents.

    /// @notice Stops every agent. The owner may call it, or an agent whose mandate has not expired.
    function pause() external {
        if (msg.sender == owner) _actAsOwner();
        else require(block.timestamp < _lastExpiry(msg.sender), NotAgent(msg.sender));
        _pause(msg.sender);
    }

    /// @notice Uses up an id without paying. The id of a series or of a sheet ends all that is left of it.
    /// @dev Open to an expired agent too, since it can still deliver approvals.
    function void(bytes32 id) external {
        require(msg.sender == owner || _lastExpiry(msg.sender) != 0, NotAgent(msg.sender));
        _use(predecessor, id);
        emit Voided(id);
    }

    // The owner's calls, which all work while paused. Each has a signed form that anyone may submit, so the owner needs
    // no gas: an EIP-712 message with the fields of the call, then the vault's `nonce` and a `deadline`.

    /// @notice Sends any token out.
    function withdraw(address token, address to, uint256 amount) external onlyOwner {
        _withdraw(token, to, amount);
    }

    function withdrawSigned(address token, address to, uint256 amount, uint256 deadline, bytes calldata signature)
        external
    {
        bytes32 form = keccak256("Withdraw(address token,address to,uint256 amount,uint256 nonce,uint256 deadline)");
        _accept(abi.encode(form, token, to, amount), deadline, signature);
        _withdraw(token, to, amount);
    }

    function _withdraw(address token, address to, uint256 amount) private {
        require(_canReceive(token, to), InvalidPayee(to));
        emit Withdrawn(token, to, amount);
        Assets.send(token, to, amount);
    }

    /// @notice Gives, edits or renews a mandate. What was spent in the last day still counts against it.
    function setMandate(
        address agent,
        address token,
        uint256 perPayment,
        uint256 perDay,
        uint256 expiry,
        bool allowlistOnly
    ) external onlyOwner {
        _setMandate(agent, token, perPayment, perDay, expiry, allowlistOnly);
    }

    function setMandateSigned(
        address agent,
        address token,
        uint256 perPayment,
        uint256 perDay,
        uint256 expiry,
        bool allowlistOnly,
        uint256 deadline,
        bytes calldata signature
    ) external {
        bytes32 form = keccak256(
            "SetMandate(address agent,address token,uint256 perPayment,uint256 perDay,uint256 expiry,bool allowlistOnly,uint256 nonce,uint256 deadline)"
        );
        _accept(abi.encode(form, agent, token, perPayment, perDay, expiry, allowlistOnly), deadline, signature);
        _setMandate(agent, token, perPayment, perDay, expiry, allowlistOnly);
    }

    function _setMandate(
        address agent,
        address token,
        uint256 perPayment,
        uint256 perDay,
        uint256 expiry,
        bool allowlistOnly
    ) private {
        require(agent != address(0), NotAgent(agent));
        require(block.timestamp < expiry, MandateExpired(expiry));
        _grant(
            agent,
            token,
            SafeCast.toUint96(perPayment),
            SafeCast.toUint96(perDay),
            SafeCast.toUint48(expiry),
            allowlistOnly
        );
    }

    function _grant(address agent, address token, uint96 perPayment, uint96 perDay, uint48 expiry, bool allowlistOnly)
        private
    {
        if (_terms[agent][token].expiry == 0) _grants.push(Grant(agent, token));
        _terms[agent][token] = Terms(perPayment, perDay, expiry, allowlistOnly, _hasShortcut());
        emit MandateSet(agent, token, perPayment, perDay, expiry, allowlistOnly);
    }

    /// @notice Ends a mandate, and with it every approval, sheet and authorisation made so far.
    function revokeMandate(address agent, address token) external onlyOwner {
        _revokeMandate(agent, token);
    }

    function revokeMandateSigned(address agent, address token, uint256 deadline, bytes calldata signature) external {
        bytes32 form = keccak256("RevokeMandate(address agent,address token,uint256 nonce,uint256 deadline)");
        _accept(abi.encode(form, agent, token), deadline, signature);
        _revokeMandate(agent, token);
    }

    /// @dev Refuses a mandate that does not exist, so that a mistyped address never looks like a revocation.
    function _revokeMandate(address agent, address token) private {
        require(_terms[agent][token].expiry != 0, NotAgent(agent));
        delete _terms[agent][token];
        uint256 i = 0;
        while (_grants[i].agent != agent || _grants[i].token != token) ++i;
        _grants[i] = _grants[_grants.length - 1];
        _grants.pop();
        _takesOldApprovals = false;
        emit MandateRevoked(agent, token, ++epoch);
    }

    /// @notice Adds payees to the allowlist, or removes them. It binds the mandates that are `allowlistOnly`.
    function setAllowed(address[] calldata payees, bool allowed) external onlyOwner {
        _setAllowed(payees, allowed);
    }

    function setAllowedSigned(address[] calldata payees, bool allowed, uint256 deadline, bytes calldata signature)
        external
    {
        bytes32 form = keccak256("SetAllowed(address[] payees,bool allowed,uint256 nonce,uint256 deadline)");
        _accept(abi.encode(form, keccak256(abi.encodePacked(payees)), allowed), deadline, signature);
        _setAllowed(payees, allowed);
    }

    function _setAllowed(address[] calldata payees, bool allowed) private {
        for (uint256 i; i < payees.length; ++i) {
            address payee = payees[i];
            if (allowed ? _allowlist.add(payee) : _allowlist.remove(payee)) emit AllowlistSet(payee, allowed);
        }
    }

    function pauseSigned(uint256 deadline, bytes calldata signature) external {
        _accept(abi.encode(keccak256("Pause(uint256 nonce,uint256 deadline)")), deadline, signature);
        _pause(owner);
    }

    function unpause() external onlyOwner {
        _unpause();
    }

    function unpauseSigned(uint256 deadline, bytes calldata signature) external {
        _accept(abi.encode(keccak256("Unpause(uint256 nonce,uint256 deadline)")), deadline, signature);
        _unpause();
    }

    function _pause(address by) private {
        _setPaused(true);
        emit Paused(by);
    }

    function _unpause() private {
        _setPaused(false);
        emit Unpaused();
    }

    function _setPaused(bool value) private {
        paused = value;
        for (uint256 i; i < _grants.length; ++i) {
            Grant storage grant = _grants[i];
            _terms[grant.agent][grant.token].shortcut = _hasShortcut();
        }
    }

    /// @notice Lists a market, or changes its terms. What was deposited in the last day still counts.
    function listMarket(address market, uint256 minPrice, uint256 maxPrice, uint256 perDay) external onlyOwner {
        _listMarket(market, minPrice, maxPrice, perDay);
    }

    function listMarketSigned(
        address market,
        uint256 minPrice,
        uint256 maxPrice,
        uint256 perDay,
        uint256 deadline,
        bytes calldata signature
    ) external {
        bytes32 form = keccak256(
            "ListMarket(address market,uint256 minPrice,uint256 maxPrice,uint256 perDay,uint256 nonce,uint256 deadline)"
        );
        _accept(abi.encode(form, market, minPrice, maxPrice, perDay), deadline, signature);
        _listMarket(market, minPrice, maxPrice, perDay);
    }

    function _listMarket(address market, uint256 minPrice, uint256 maxPrice, uint256 perDay) private {
        require(minPrice <= maxPrice, PriceOutOfBounds(minPrice));
        address asset = IERC4626(market).asset();
        _list(
            market,
            Listing(asset, SafeCast.toUint96(perDay), SafeCast.toUint128(minPrice), SafeCast.toUint128(maxPrice))
        );
    }

    function _list(address market, Listing memory listing) private {
        _markets.add(market);
        _listings[market] = listing;
        emit MarketListed(market, listing.asset, listing.minPrice, listing.maxPrice, listing.perDay);
    }

    /// @notice Closes a market to agents. The owner can still redeem or withdraw its shares.
    function unlistMarket(address market) external onlyOwner {
        _unlistMarket(market);
    }

    function unlistMarketSigned(address market, uint256 deadline, bytes calldata signature) external {
        bytes32 form = keccak256("UnlistMarket(address market,uint256 nonce,uint256 deadline)");
        _accept(abi.encode(form, market), deadline, signature);
        _unlistMarket(market);
    }

    function _unlistMarket(address market) private {
        require(_markets.remove(market), MarketNotListed(market));
        delete _listings[market];
        emit MarketUnlisted(market);
    }

    /// @notice `redeem` for the owner: from any market, at `minPrice` or better.
    function ownerRedeem(address market, uint256 amount, uint256 minPrice) external onlyOwner {
        _ownerRedeem(market, amount, minPrice);
    }

    function ownerRedeemSigned(
        address market,
        uint256 amount,
        uint256 minPrice,
        uint256 deadline,
        bytes calldata signature
    ) external {
        bytes32 form = keccak256(
            "OwnerRedeem(address market,uint256 amount,uint256 minPrice,uint256 nonce,uint256 deadline)"
        );
        _accept(abi.encode(form, market, amount, minPrice), deadline, signature);
        _ownerRedeem(market, amount, minPrice);
    }

    function _ownerRedeem(address market, uint256 amount, uint256 minPrice) private nonReentrant {
        (uint256 assets, uint256 shares) = Assets.redeem(market, IERC4626(market).asset(), amount);
        _checkPrice(assets, shares, minPrice, type(uint256).max);
        emit Redeemed(0, market, assets, shares, 0);
    }

    /// @dev Raising the nonce means that a form which was signed and held back cannot undo a later decision.
    function _actAsOwner() private {
        require(msg.sender == owner, NotOwner(msg.sender));
        ++nonce;
    }

    /// @param fields The form's type hash and its own fields, encoded.
    function _accept(bytes memory fields, uint256 deadline, bytes calldata signature) private {
        require(block.timestamp <= deadline, SignatureExpired(deadline));
        _checkSigned(keccak256(abi.encodePacked(fields, uint256(nonce++), deadline)), signature);
    }

    // Reading.

    function version() external pure returns (uint256) {
        return 2;
    }

    /// @notice Whether an id was paid or voided, here or in the predecessor.
    function used(bytes32 id) public view returns (bool) {
        return _isUsed(predecessor, id);
    }

    function mandates(address agent, address token)
        external
        view
        returns (uint96 perPayment, uint96 perDay, uint48 expiry, bool allowlistOnly, bool paused)
    {
        Mandate memory mandate = _mandate(agent, token);
        return (mandate.perPayment, mandate.perDay, mandate.expiry, mandate.allowlistOnly, mandate.paused);
    }

    /// @notice Every mandate that has not been revoked, expired ones included.
    function grants() external view returns (Grant[] memory) {
        return _grants;
    }

    function allowlist() public view returns (address[] memory) {
        return _allowlist.values();
    }

    /// @notice All that a client needs to know of a vault, from one block, in one call.
    /// @return snapshot Its `used` answers for each of `ids`, in order.
    function status(address agent, address token, bytes32[] calldata ids)
        external
        view
        returns (Snapshot memory snapshot)
    {
        snapshot.blockNumber = block.number;
        snapshot.timestamp = block.timestamp;
        snapshot.balance = Assets.balance(token);
        snapshot.paused = paused;
        snapshot.epoch = epoch;
        snapshot.nonce = nonce;
        snapshot.mandate = _mandate(agent, token);
        snapshot.allowlist = allowlist();
        snapshot.window = _spending[token].spends();
        snapshot.used = new bool[](ids.length);
        for (uint256 i; i < ids.length; ++i) {
            snapshot.used[i] = used(ids[i]);
        }
        address[] memory markets = _markets.values();
        snapshot.markets = new Position[](markets.length);
        for (uint256 i; i < markets.length; ++i) {
            (Position memory position, address market) = (snapshot.markets[i], markets[i]);
            position.market = market;
            position.listing = _listings[market];
            (position.shares, position.value) = Assets.position(market);
            position.deposits = _deposits[market].spends();
        }
    }

    // What several parts share.

    function _lock() private {
        require(!_locked, ReentrancyGuardReentrantCall());
        _locked = true;
    }

    function _use(address old, bytes32 id) private {
        require(!_isUsed(old, id), IdUsed(id));
        _used[id] = 1;
    }

    function _isUsed(address old, bytes32 id) private view returns (bool) {
        return _used[id] != 0 || (old != address(0) && IPredecessor(old).used(id));
    }

    function _canReceive(address token, address to) private view returns (bool) {
        return to != address(0) && to != token && to != address(this);
    }

    function _isListed(address market) private view returns (bool) {
        return _listings[market].asset != address(0);
    }

    function _hasShortcut() private view returns (bool) {
        return !paused && predecessor == address(0);
    }

    function _mandate(address agent, address token) private view returns (Mandate memory) {
        Terms storage terms = _terms[agent][token];
        return Mandate(terms.perPayment, terms.perDay, terms.expiry, terms.allowlistOnly, paused && terms.expiry != 0);
    }

    /// @dev When the last of an agent's mandates ends; zero if it has none.
    function _lastExpiry(address agent) private view returns (uint256 last) {
        for (uint256 i; i < _grants.length; ++i) {
            uint256 expiry = _terms[agent][_grants[i].token].expiry;
            if (expiry > last) last = expiry;
        }
    }
}
